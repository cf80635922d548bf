package example.geo;

/**
 * A place on a plane.
 *
 * @param x its distance east
 * @param y its distance north
 */
public record Point(double x, double y) {}
