package io.arrowbic.recipes.stac;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The Field of a STAC item, assembled from a list of extensions before any data is seen. */
final class StacSchema {
  /** The last member of each struct: a JSON object of whatever the schema has no column for. */
  static final String EXTRA = "extra";

  static final List<String> EXTENSIONS = List.of("eo", "proj", "raster", "sar", "view");

  private static final ArrowType TEXT = ArrowType.Utf8.INSTANCE;
  private static final ArrowType INTEGER = new ArrowType.Int(64, true);
  private static final ArrowType NUMBER =
      new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
  private static final ArrowType TIME = new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC");

  private StacSchema() {}

  static Field item(Collection<String> extensions) {
    // STAC lets an asset override any property of its item, so both get the same columns.
    List<Field> shared = new ArrayList<>(common());
    extensions.stream().distinct().forEach(name -> shared.addAll(extension(name)));
    Field asset =
        object("value", columns(TEXT, "href", "type"), List.of(list("roles", TEXT)), shared);
    return object(
        "item",
        columns(TEXT, "type", "stac_version", "id", "collection"),
        List.of(
            list("stac_extensions", TEXT),
            json("geometry"),
            list("bbox", NUMBER),
            object("properties", shared),
            list("links", object("item", columns(TEXT, "href", "rel", "type", "title"))),
            map("assets", asset)));
  }

  private static List<Field> common() {
    return join(
        columns(TIME, "datetime", "start_datetime", "end_datetime", "created", "updated"),
        columns(TEXT, "title", "description", "license", "platform", "constellation", "mission"),
        List.of(list("instruments", TEXT), column("gsd", NUMBER)));
  }

  private static List<Field> extension(String name) {
    return switch (name) {
      case "eo" -> eo();
      case "proj" -> proj();
      case "raster" -> raster();
      case "sar" -> sar();
      case "view" ->
          columns(
              NUMBER,
              "view:off_nadir",
              "view:incidence_angle",
              "view:azimuth",
              "view:sun_azimuth",
              "view:sun_elevation");
      default ->
          throw new IllegalArgumentException(
              "There is no extension \"" + name + "\". Choose from " + EXTENSIONS + ".");
    };
  }

  private static List<Field> eo() {
    Field band =
        object(
            "item",
            columns(TEXT, "name", "common_name", "description"),
            columns(NUMBER, "center_wavelength", "full_width_half_max", "solar_illumination"));
    return join(
        columns(NUMBER, "eo:cloud_cover", "eo:snow_cover"), List.of(list("eo:bands", band)));
  }

  private static List<Field> proj() {
    return List.of(
        column("proj:epsg", INTEGER),
        column("proj:code", TEXT),
        column("proj:wkt2", TEXT),
        json("proj:projjson"),
        json("proj:geometry"),
        list("proj:bbox", NUMBER),
        object("proj:centroid", columns(NUMBER, "lat", "lon")),
        list("proj:shape", INTEGER),
        list("proj:transform", NUMBER));
  }

  private static List<Field> raster() {
    Field statistics =
        object(
            "statistics", columns(NUMBER, "mean", "minimum", "maximum", "stddev", "valid_percent"));
    Field histogram =
        object(
            "histogram",
            columns(NUMBER, "min", "max"),
            List.of(column("count", INTEGER), list("buckets", INTEGER)));
    Field band =
        object(
            "item",
            columns(TEXT, "sampling", "data_type", "unit"),
            columns(NUMBER, "spatial_resolution", "scale", "offset"),
            // The value for no data is a number, or text such as "nan".
            List.of(json("nodata"), column("bits_per_sample", INTEGER), statistics, histogram));
    return List.of(list("raster:bands", band));
  }

  private static List<Field> sar() {
    return join(
        columns(
            TEXT,
            "sar:instrument_mode",
            "sar:frequency_band",
            "sar:product_type",
            "sar:observation_direction"),
        columns(
            NUMBER,
            "sar:center_frequency",
            "sar:resolution_range",
            "sar:resolution_azimuth",
            "sar:pixel_spacing_range",
            "sar:pixel_spacing_azimuth",
            "sar:looks_range",
            "sar:looks_azimuth",
            "sar:looks_equivalent_number"),
        List.of(list("sar:polarizations", TEXT)));
  }

  private static Field column(String name, ArrowType type) {
    return Field.nullable(name, type);
  }

  private static List<Field> columns(ArrowType type, String... names) {
    return Stream.of(names).map(name -> column(name, type)).toList();
  }

  private static Field json(String name) {
    Map<String, String> extension =
        Map.of("ARROW:extension:name", "arrow.json", "ARROW:extension:metadata", "");
    return new Field(name, new FieldType(true, TEXT, null, extension), null);
  }

  private static Field list(String name, ArrowType element) {
    return list(name, column("item", element));
  }

  private static Field list(String name, Field element) {
    return new Field(name, FieldType.nullable(ArrowType.List.INSTANCE), List.of(element));
  }

  private static Field map(String name, Field value) {
    List<Field> entry = List.of(Field.notNullable("key", TEXT), value);
    return new Field(
        name,
        FieldType.nullable(new ArrowType.Map(false)),
        List.of(new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), entry)));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static Field object(String name, List<Field>... groups) {
    List<Field> members = join(groups);
    members.add(json(EXTRA));
    return new Field(name, FieldType.nullable(ArrowType.Struct.INSTANCE), members);
  }

  @SafeVarargs
  private static List<Field> join(List<Field>... groups) {
    List<Field> all = new ArrayList<>();
    for (List<Field> group : groups) {
      all.addAll(group);
    }
    return all;
  }
}
