package example.geo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.registry.ArrowbicType;
import io.arrowbic.registry.BindContext;
import io.arrowbic.registry.RegenerationContext;
import io.arrowbic.value.ItemType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Stores a point as a list of two doubles, and notes the coordinate system in the metadata. */
public final class PointType extends ArrowbicType {
  private final String system;

  /**
   * Makes the type for points of one coordinate system.
   *
   * @param system its name, such as {@code EPSG:3857}
   */
  public PointType(String system) {
    super("arrowbic.geo.point");
    this.system = system;
  }

  @Override
  public int priority() {
    return 10;
  }

  @Override
  public boolean supports(ItemType type) {
    return type.raw() == Point.class;
  }

  @Override
  public Codec<Point> bind(ItemType type, BindContext context) {
    String stored = context.metadata().path("system").asText(system);
    if (!stored.equals(system)) {
      throw new MappingException(
          "the points are in " + stored + ", not " + system,
          "Register a PointType for that system.");
    }
    return context
        .storage(double[].class)
        .map(point -> new double[] {point.x(), point.y()}, xy -> new Point(xy[0], xy[1]));
  }

  @Override
  public void describe(ItemType type, Field storage, ObjectNode metadata) {
    metadata.put("system", system);
  }

  /** Points of another system are read as their storage, and so cannot be mistaken for ours. */
  @Override
  public @Nullable ItemType regenerate(
      Field field, JsonNode metadata, RegenerationContext context) {
    return metadata.path("system").asText().equals(system) ? ItemType.of(Point.class) : null;
  }

  @Override
  @SuppressWarnings("unchecked") // This type makes arrays of points only.
  public <T> ArrowbicArray<T> specialize(ArrowbicArray<T> plain) {
    return (ArrowbicArray<T>) new PointArray((ArrowbicArray<Point>) plain);
  }
}
