package example.geo;

import io.arrowbic.array.ArrowbicArray;
import java.util.List;
import java.util.Objects;

/** The array class of points. Slicing, filtering and sorting give a PointArray again. */
public final class PointArray extends ArrowbicArray<Point> {
  PointArray(ArrowbicArray<Point> plain) {
    super(plain);
  }

  /** Returns the mean of the points. */
  public Point centroid() {
    List<Point> points = stream().filter(Objects::nonNull).toList();
    return new Point(
        points.stream().mapToDouble(Point::x).average().orElseThrow(),
        points.stream().mapToDouble(Point::y).average().orElseThrow());
  }
}
