package io.arrowbic.parquet.internal;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.io.Limits;
import io.arrowbic.parquet.internal.schema.SchemaParser;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

class SchemaParserTest {
  private static final SchemaElement LIST =
      group("a", OPTIONAL, 1).setConverted_type(ConvertedType.LIST);
  private static final SchemaElement MAP =
      group("a", OPTIONAL, 1).setConverted_type(ConvertedType.MAP_KEY_VALUE);

  @Test
  void listsOfOlderWritersHaveNoMiddleLevel() {
    assertThat(type(leaf("a", REPEATED))).isEqualTo("list<int32>");
    assertThat(type(LIST, leaf("x", REPEATED))).isEqualTo("list<int32>");
    assertThat(type(LIST, group("bag", REPEATED, 1), leaf("x", OPTIONAL))).isEqualTo("list<int32>");
    assertThat(type(LIST, group("array", REPEATED, 1), leaf("x", REQUIRED)))
        .isEqualTo("list<struct>");
    assertThat(type(LIST, group("a_tuple", REPEATED, 1), leaf("x", REQUIRED)))
        .isEqualTo("list<struct>");
    assertThat(type(LIST, group("e", REPEATED, 2), leaf("x", REQUIRED), leaf("y", REQUIRED)))
        .isEqualTo("list<struct>");
    assertThat(
            type(
                LIST,
                group("array", REPEATED, 1).setConverted_type(ConvertedType.LIST),
                leaf("array", REPEATED)))
        .isEqualTo("list<list<int32>>");
  }

  @Test
  void mapsAreReadByPositionAndWithNoValuesAreLists() {
    assertThat(type(MAP, group("map", REPEATED, 2), leaf("k", OPTIONAL), leaf("v", OPTIONAL)))
        .isEqualTo("map<int32, int32>");
    assertThat(type(MAP, group("map", REPEATED, 1), leaf("k", REQUIRED))).isEqualTo("list<int32>");
  }

  @Test
  void aVeryDeepSchemaIsRefusedBeforeTheStackRunsOut() {
    SchemaElement[] groups = new SchemaElement[100_000];
    Arrays.fill(groups, group("g", OPTIONAL, 1));
    assertThatThrownBy(() -> type(groups))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContaining("nest");
  }

  private static String type(SchemaElement... column) {
    List<SchemaElement> elements =
        Stream.concat(Stream.of(group("root", REQUIRED, 1)), Stream.of(column)).toList();
    return TypeNames.of(SchemaParser.parse(elements, Limits.DEFAULTS).field().getChildren().get(0));
  }

  private static SchemaElement group(String name, FieldRepetitionType repetition, int children) {
    return new SchemaElement(name).setRepetition_type(repetition).setNum_children(children);
  }

  private static SchemaElement leaf(String name, FieldRepetitionType repetition) {
    return new SchemaElement(name).setRepetition_type(repetition).setType(Type.INT32);
  }
}
