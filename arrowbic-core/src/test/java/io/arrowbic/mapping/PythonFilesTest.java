package io.arrowbic.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.Naming;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Json;
import io.arrowbic.json.JsonLines;
import io.arrowbic.value.IntEnum;
import io.arrowbic.value.Tensor;
import io.arrowbic.value.TypeRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files under python/ were written by Python Arrowbic 0.0.1. */
class PythonFilesTest extends RoundTripTest {
  enum Status implements IntEnum {
    Lost(-7),
    Idle(10),
    Busy(5_000_000_000L);

    private final long value;

    Status(long value) {
      this.value = value;
    }

    @Override
    public long value() {
      return value;
    }
  }

  enum ItemType implements IntEnum {
    Unknown,
    Valid,
    Invalid;

    @Override
    public long value() {
      return List.of(Unknown, Valid, Invalid).indexOf(this);
    }
  }

  record DataItem(String name, long size, double price, ItemType type) {}

  record Camera(String label, Status status) {}

  record Frame(
      long frameId,
      Camera camera,
      Tensor<Short> pixels,
      LocalDateTime takenAt,
      Duration exposure,
      byte[] raw,
      String note) {}

  @ParameterizedTest
  @MethodSource("formats")
  void pythonsFilesReadIntoOurClassesAndBearOurMetadata(String format) throws IOException {
    arrowbic = builder().naming(Naming.SNAKE_CASE).build();
    check(
        "statuses." + format,
        new TypeRef<Status>() {},
        items(Status.Idle, null, Status.Busy, Status.Lost));
    check(
        "data_items." + format,
        new TypeRef<DataItem>() {},
        IntStream.range(0, 5)
            .mapToObj(i -> new DataItem("stock", i, i / 4.0, ItemType.values()[i % 3]))
            .toList());
    check(
        "tensors." + format,
        new TypeRef<Tensor<Float>>() {},
        items(
            Tensor.from(Float.class, new float[][] {{0, 1, 2}, {3, 4, 5}}),
            null,
            Tensor.from(Float.class, new float[] {0, 1, 2, 3}),
            Tensor.from(Float.class, new float[][][] {{{1, 1}, {1, 1}}})));
    check(
        "frames." + format,
        new TypeRef<Frame>() {},
        items(
            new Frame(
                1,
                new Camera("north", Status.Idle),
                Tensor.from(Short.class, new short[][] {{1, 2}, {3, 250}}),
                LocalDateTime.parse("2022-02-05T10:15:30.123456"),
                Duration.ofMillis(20),
                new byte[] {0, -1},
                null),
            null,
            new Frame(
                3,
                null,
                null,
                LocalDateTime.parse("1969-12-31T23:59:59.999999"),
                Duration.ofMillis(1500),
                null,
                null),
            new Frame(
                4,
                new Camera("süd", Status.Lost),
                Tensor.from(Short.class, new short[][] {{7, 8, 9}}),
                LocalDateTime.parse("2022-02-06T00:00:01.000001"),
                Duration.ZERO,
                new byte[0],
                null)));
  }

  private <T> void check(String name, TypeRef<T> type, List<T> items) throws IOException {
    Path path = Path.of("src/test/resources/python", name);
    try (var typed = files(arrowbic, path).read(path, type);
        var theirs = files(arrowbic, path).read(path);
        var ours = arrowbic.array(type, items)) {
      assertSame(name, typed.toList(), items);
      assertThat(extensions(ours.field())).as(name).isEqualTo(extensions(theirs.field()));
      ByteArrayOutputStream json = new ByteArrayOutputStream();
      JsonLines.write(theirs, json);
      assertThat(json.toString(UTF_8).lines().map(Json::metadata))
          .containsExactlyElementsOf(
              Files.readAllLines(path.resolveSibling(name.replaceAll("\\..*", ".jsonl"))).stream()
                  .map(Json::metadata)
                  .toList());
    }
  }

  /** Java cannot tell whether a reference may be null, so those flags are left out. */
  private static List<Object> extensions(Field field) {
    JsonNode metadata = Extensions.metadata(field);
    metadata.path("fields").forEach(member -> ((ObjectNode) member).remove("nullable"));
    return List.of(
        Fields.extensionName(field),
        metadata,
        field.getChildren().stream().map(PythonFilesTest::extensions).toList());
  }
}
