package example.geo;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.ipc.Ipc;
import java.util.List;

/** Sends points through a service that does not know their type, to one that does. */
public final class CustomTypeRecipe {
  private CustomTypeRecipe() {}

  /**
   * Runs the recipe.
   *
   * @param args not used
   */
  public static void main(String[] args) {
    System.out.println(centroid(Arrowbic.create(), List.of(new Point(0, 0), new Point(2, 4))));
  }

  static Point centroid(Arrowbic plain, List<Point> points) {
    Arrowbic geo = plain.newBuilder().register(new PointType("EPSG:3857")).build();
    try (ArrowbicArray<Point> sent = geo.array(points);
        ArrowbicArray<Object> relayed = Ipc.of(plain).fromBytes(Ipc.of(geo).toBytes(sent));
        ArrowbicArray<?> received = Ipc.of(geo).fromBytes(Ipc.of(plain).toBytes(relayed))) {
      return ((PointArray) received).centroid();
    }
  }
}
