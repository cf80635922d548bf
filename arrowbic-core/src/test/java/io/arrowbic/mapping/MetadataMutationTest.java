package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.internal.util.Json;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.json.JsonLines;
import io.arrowbic.mapping.Shapes.Shape;
import io.arrowbic.value.TypeRef;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/**
 * Damaged extension metadata ends in a read or a clear error. -Darrowbic.mutations sets the count.
 */
class MetadataMutationTest extends RoundTripTest {
  private static final List<String> NAMES =
      List.of(
          RecordFields.EXTENSION,
          "arrowbic.core.enum",
          "arrowbic.core.int_enum",
          "arrowbic.core.variant",
          "arrowbic.core.tensor",
          "arrowbic.core.text",
          "arrowbic.core.big_decimal",
          "arrowbic.core.zoned_date_time",
          "arrow.timestamp_with_offset",
          "arrow.fixed_shape_tensor",
          "arrow.variable_shape_tensor",
          "arrow.uuid",
          "arrow.json",
          "arrow.bool8",
          "test.user_id",
          "");
  private static final List<String> VALUES =
      List.of(
          "null",
          "-1",
          "1e400",
          "\"\"",
          "\"java.lang.Thread\"",
          "[]",
          "{}",
          "[-1,99999999999]",
          "[2147483647,2147483647]",
          "[1,1]",
          "[\"a\",\"a\"]",
          "[\"type\"]",
          "{\"a\":1,\"b\":1}",
          "true");
  private static final List<String> KEYS =
      List.of(
          "item_pyclass_name",
          "fields",
          "enum_fields",
          "int_enum_fields",
          "variants",
          "shape",
          "permutation",
          "storage_extension",
          "empty");

  @Test
  void damagedMetadataEndsInAReadOrAClearError() {
    arrowbic = Shapes.withCustomTypes(builder()).build();
    Random random = new Random(5);
    int[] outcomes = new int[2];
    for (int round = Integer.getInteger("arrowbic.mutations", 300); round > 0; round--) {
      Shape shape = Shapes.nested(random, random.nextInt(3));
      TypeRef<Object> type = TypeRef.of(shape.type());
      byte[] bytes =
          damaged(
              type, IntStream.range(0, 4).mapToObj(i -> shape.nullable(random)).toList(), random);
      Ipc ipc = Ipc.of(arrowbic);
      for (boolean typed : new boolean[] {true, false}) {
        try (var read = typed ? ipc.fromBytes(bytes, type) : ipc.fromBytes(bytes)) {
          assertThat(read.toList()).hasSize(4);
          JsonLines.write(read, OutputStream.nullOutputStream());
          outcomes[0]++;
        } catch (ArrowbicException e) {
          assertThat(e.getMessage())
              .doesNotContain("NullPointerException", "IndexOutOfBounds", "ClassCastException");
          outcomes[1]++;
        }
      }
    }
    assertThat(outcomes).doesNotContain(0);
    System.out.printf("Extension metadata: %d reads, %d errors%n", outcomes[0], outcomes[1]);
  }

  private byte[] damaged(TypeRef<Object> type, List<Object> items, Random random) {
    try (var array = arrowbic.array(type, items);
        ColumnData data = Facades.open(array).acquire().data()) {
      Field field = mutated(array.field(), random);
      Binding<Object> unread =
          Facades.open(arrowbic).forRegeneratedClasses(Fields.struct("data", List.of(field)));
      try (ColumnData.Builder rows = new ColumnData.Builder()) {
        data.slices()
            .forEach(
                slice -> rows.add(Chunk.struct(slice.length(), List.of(slice.chunk().retain()))));
        try (var wrapped = ArrayFactory.wrap(unread, rows.build(unread.field()))) {
          return Ipc.of(arrowbic).toBytes(wrapped);
        }
      }
    }
  }

  private static Field mutated(Field field, Random random) {
    Field own =
        Fields.withChildren(
            field, field.getChildren().stream().map(child -> mutated(child, random)).toList());
    String name = Fields.extensionName(field);
    String metadata = Fields.extensionMetadata(field);
    int at = random.nextInt(metadata.length() + 1);
    return switch (random.nextInt(name.isEmpty() ? 12 : 5)) {
      case 0 -> Fields.withExtension(own, any(NAMES, random), metadata);
      case 1 ->
          Fields.withExtension(
              own,
              name,
              metadata.substring(0, at)
                  + (char) random.nextInt(128)
                  + metadata.substring(Math.min(at + 1, metadata.length())));
      case 2, 3 -> {
        ObjectNode json =
            Extensions.metadata(field) instanceof ObjectNode object
                ? object
                : JsonNodeFactory.instance.objectNode();
        yield Fields.withExtension(
            own,
            name.isEmpty() ? any(NAMES, random) : name,
            json.set(any(KEYS, random), Json.metadata(any(VALUES, random))).toString());
      }
      default -> own;
    };
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
