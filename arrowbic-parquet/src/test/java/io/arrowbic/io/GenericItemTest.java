package io.arrowbic.io;

import static io.arrowbic.internal.column.field.Fields.nullable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.GenericItem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class GenericItemTest extends FilesFixture {
  sealed interface Shape {}

  record Circle(double radius) implements Shape {}

  record Dot() implements Shape {}

  record Comment(String text, List<Comment> replies) {}

  record Drawing(long id, List<Shape> shapes, Map<String, Row> rows, Comment talk, Dot origin) {}

  private GenericItem first(Format format, Path path) {
    return (GenericItem) items(format.of(arrowbic).read(path)).get(0);
  }

  private static GenericItem element(Object list, int index) {
    return (GenericItem) ((List<?>) list).get(index);
  }

  @EachFormat
  void everyRecordGivesItsValuesAtAnyDepth(Format format) throws IOException {
    Path path = file(format, "drawings");
    Comment talk = new Comment("a", List.of(new Comment("b", List.of())));
    List<Shape> shapes = List.of(new Circle(2), new Dot());
    format
        .of(arrowbic)
        .write(
            path,
            Drawing.class,
            List.of(new Drawing(7, shapes, Map.of("k", new Row(1, null)), talk, new Dot())));

    GenericItem item = first(format, path);

    assertThat(item.storedNames()).containsExactly("id", "shapes", "rows", "talk", "origin");
    assertThat(item.get("id")).isEqualTo(7L);
    assertThat(element(item.get("shapes"), 0).get("radius")).isEqualTo(2.0);
    assertThat(element(item.get("shapes"), 1).storedNames()).isEmpty();
    assertThat(((GenericItem) ((Map<?, ?>) item.get("rows")).get("k")).get("name")).isNull();
    assertThat(element(((GenericItem) item.get("talk")).get("replies"), 0).get("text"))
        .isEqualTo("b");
    assertThat(((GenericItem) item.get("origin")).storedNames()).isEmpty();
  }

  @Test
  void aNameIsTheStoredOneWhateverJavaAllows() throws IOException {
    List<String> names =
        List.of(
            "post code", "post_code", "class", "", "a.b", "1", "å", "get", "held", "storedNames");
    Path path =
        foreign(
            Format.IPC,
            "odd",
            names.stream().map(name -> nullable(name, TEXT)).toList(),
            names.stream().collect(Collectors.toMap(name -> name, name -> name + "!")));

    GenericItem item = first(Format.IPC, path);

    assertThat(item.storedNames()).isEqualTo(names);
    names.forEach(name -> assertThat(item.get(name)).isEqualTo(name + "!"));
    assertThatThrownBy(() -> item.get("postcode"))
        .isInstanceOf(ArrowbicException.class)
        .hasMessageContainingAll("no field \"postcode\"", "post code");
  }

  @EachFormat
  void itCanBeAskedForAsTheClass(Format format) throws IOException {
    ItemFiles files = format.of(arrowbic);
    Path path = file(format, "items");
    files.write(path, Row.class, List.of(new Row(1, "a")));
    assertThat(items(files.read(path, GenericItem.class)))
        .extracting(item -> item.get("name"))
        .containsExactly("a");
    files.write(path, Shape.class, List.of(new Circle(2), new Dot()));
    assertThat(items(files.read(path, GenericItem.class)))
        .extracting(GenericItem::storedNames)
        .containsExactly(List.of("radius"), List.of());
    files.write(path, String.class, List.of("text"));
    GenericItem row = items(files.read(path, GenericItem.class)).get(0);
    assertThat(row.storedNames().stream().map(row::get)).containsExactly("text");
    try (ArrowbicArray<String> text = arrowbic.array(List.of("text"))) {
      assertThatThrownBy(() -> text.as(GenericItem.class))
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContaining("no generated record");
    }
  }

  @Test
  void twoColumnsOfOneNameAreBothReached() throws IOException {
    List<Field> columns = List.of(nullable("x", INT32), nullable("x", TEXT));

    GenericItem item =
        first(Format.IPC, foreign(Format.IPC, "twins", columns, Map.of("x", 1, "x_1", "a")));

    assertThat(item.storedNames().stream().map(item::get)).containsExactly(1, "a");
  }

  @Test
  void aRowTooWideForARecordIsOneToo() throws IOException {
    List<Field> wide = IntStream.range(0, 300).mapToObj(i -> nullable("c" + i, INT32)).toList();
    Path path =
        foreign(
            Format.IPC,
            "wide",
            List.of(Fields.struct("in", wide)),
            Map.of("in", Map.of("c299", 5)));

    GenericItem row = (GenericItem) first(Format.IPC, path).get("in");

    assertThat(row.storedNames()).hasSize(300);
    assertThat(row.get("c299")).isEqualTo(5);
    assertThatThrownBy(() -> row.get("c300")).isInstanceOf(ArrowbicException.class);
    assertThat(((Map<?, ?>) row).get("c300")).as("as a map").isNull();
  }
}
