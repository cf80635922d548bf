package io.arrowbic.parquet.internal.schema;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Relates Parquet's GEOMETRY and GEOGRAPHY to the metadata of {@code geoarrow.wkb}. */
public final class GeoArrow {
  private static final String CRS = "crs";
  private static final String CRS_TYPE = "crs_type";
  private static final String EDGES = "edges";
  private static final String SRID = "srid:";
  private static final String IN_FOOTER = "projjson:";
  private static final String DEGREES = "OGC:CRS84";
  private static final String CODE = "authority_code";

  private GeoArrow() {}

  /**
   * Puts each reference system that a schema names by a key of the footer in the place of its name.
   */
  public static void inline(List<SchemaElement> elements, Map<String, String> pairs) {
    for (SchemaElement element : elements) {
      LogicalType logical = element.getLogicalType();
      String crs = logical == null ? null : crs(logical);
      String text =
          crs != null && crs.startsWith(IN_FOOTER)
              ? pairs.get(crs.substring(IN_FOOTER.length()))
              : null;
      if (text != null && logical.isSetGEOMETRY()) {
        logical.getGEOMETRY().setCrs(text);
      } else if (text != null) {
        logical.getGEOGRAPHY().setCrs(text);
      }
    }
  }

  private static @Nullable String crs(LogicalType logical) {
    return logical.isSetGEOMETRY()
        ? logical.getGEOMETRY().getCrs()
        : logical.isSetGEOGRAPHY() ? logical.getGEOGRAPHY().getCrs() : null;
  }

  public static String metadata(LogicalType logical) {
    ObjectNode metadata = JsonNodeFactory.instance.objectNode();
    String crs = crs(logical);
    if (crs == null || crs.isEmpty()) {
      metadata.put(CRS, DEGREES).put(CRS_TYPE, CODE);
    } else if (crs.startsWith(SRID)) {
      metadata.put(CRS, crs.substring(SRID.length())).put(CRS_TYPE, "srid");
    } else if (Json.metadata(crs).isObject()) {
      metadata.putRawValue(CRS, new RawValue(crs));
    } else {
      metadata.put(CRS, crs);
    }
    if (logical.isSetGEOGRAPHY()) {
      EdgeInterpolationAlgorithm edges =
          Objects.requireNonNullElse(
              logical.getGEOGRAPHY().getAlgorithm(), EdgeInterpolationAlgorithm.SPHERICAL);
      metadata.put(EDGES, edges.name().toLowerCase(Locale.ROOT));
    }
    return metadata.toString();
  }

  /**
   * Null if the reference system or the edges are unknown: Parquet would take degrees and planes.
   */
  public static @Nullable LogicalType logicalType(Field field) {
    JsonNode metadata = Extensions.metadata(field);
    if (!metadata.hasNonNull(CRS)) {
      return null;
    }
    String kind = metadata.path(CRS_TYPE).asText();
    String crs =
        metadata.get(CRS).isObject()
            ? verbatimCrs(Fields.extensionMetadata(field))
            : metadata.get(CRS).asText();
    crs = kind.equals("srid") ? SRID + crs : kind.equals(CODE) && crs.equals(DEGREES) ? null : crs;
    String edges = metadata.path(EDGES).asText("planar");
    for (EdgeInterpolationAlgorithm algorithm : EdgeInterpolationAlgorithm.values()) {
      if (algorithm.name().equalsIgnoreCase(edges)) {
        return LogicalType.GEOGRAPHY(new GeographyType().setCrs(crs).setAlgorithm(algorithm));
      }
    }
    return edges.equals("planar") ? LogicalType.GEOMETRY(new GeometryType().setCrs(crs)) : null;
  }

  /** Other tools compare reference systems as text, and JSON that is printed anew may differ. */
  private static String verbatimCrs(String metadata) {
    try (JsonParser parser = Json.FACTORY.createParser(metadata)) {
      String found = "";
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        if (key.equals(CRS)) {
          found =
              metadata.substring(start, (int) parser.currentTokenLocation().getCharOffset() + 1);
        }
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
