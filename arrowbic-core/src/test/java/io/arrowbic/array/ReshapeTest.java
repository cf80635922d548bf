package io.arrowbic.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.util.Facades;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

class ReshapeTest extends OperationTest {
  record Asset(String href, String title) {}

  record Scene(int id, Map<String, Asset> assets) {}

  private static Scene scene(int id, String... keys) {
    Map<String, Asset> assets = new LinkedHashMap<>();
    Stream.of(keys)
        .forEach(key -> assets.put(key, new Asset(key + id, key.equals("b") ? "B" : null)));
    return new Scene(id, assets);
  }

  private final ArrowbicArray<Scene> scenes =
      array(Scene.class, scene(0, "b"), null, new Scene(2, null), scene(3), scene(4, "a", "b"));

  @Test
  void keysBecomeMembersInFirstSeenOrderAndComeBack() {
    ArrowbicArray<Object> struct = keep(scenes.mapToStruct("assets"));
    ArrowbicArray<Object> back = keep(struct.structToMap("assets"));

    assertThat(json(struct.select("assets.b.href", "assets.a.href")))
        .containsExactly(
            "{'assets':{'b':{'href':'b0'},'a':null}}",
            "null",
            "{'assets':null}",
            "{'assets':{'b':null,'a':null}}",
            "{'assets':{'b':{'href':'b4'},'a':{'href':'a4'}}}");
    assertThat(Fields.childNames(struct.column("assets").field())).containsExactly("b", "a");
    assertThat(back.field()).isEqualTo(scenes.field());
    assertThat(items(back.as(Scene.class))).isEqualTo(scenes.toList());
  }

  @Test
  void membersOfDifferentWidthsShareTheWidest() {
    record Sizes(int small, Long large) {}
    ArrowbicArray<Object> narrowed = keep(keep(scenes.mapToStruct("assets")).dropNullColumns());

    assertThat(items(keep(narrowed.structToMap("assets")).as(Scene.class)))
        .isEqualTo(scenes.toList());
    assertThat(items(array(Sizes.class, new Sizes(1, 2L)).reshape(Reshape.structToMap(List.of()))))
        .containsExactly(Map.of("small", 1L, "large", 2L));
  }

  @Test
  void onlyTheRowsOfASliceCount() {
    assertThat(
            Fields.childNames(
                keep(keep(scenes.slice(0, 4)).mapToStruct("assets")).column("assets").field()))
        .containsExactly("b");
    assertThat(json(keep(scenes.slice(2, 3)).dropNullColumns())).containsExactly("{'id':2}");
  }

  @Test
  void mapsInsideListsAndAsItemsAreReached() {
    record Album(List<Scene> scenes) {}
    ArrowbicArray<Album> albums =
        array(Album.class, new Album(List.of()), new Album(scenes.toList()));
    ArrowbicArray<Object> struct = keep(albums.mapToStruct("scenes.assets"));

    assertThat(struct.column("scenes.assets.a.href").get(1))
        .isEqualTo(listOf(null, null, null, null, "a4"));
    assertThat(items(keep(struct.structToMap("scenes.assets")).as(Album.class)))
        .isEqualTo(albums.toList());
    assertThat(json(scenes.column("assets").reshape(Reshape.mapToStruct(List.of()))).get(3))
        .isEqualTo("{'b':null,'a':null}");
    assertRefused(
        () -> albums.mapToStruct("scenes.assets", List.of("b")),
        "row 1",
        "\"a\" is not among the keys");
  }

  @Test
  void noEntryIsLostSilently() {
    Field map = scenes.column("assets").field();
    Field pairs = Fields.withType(map, ArrowType.List.INSTANCE);
    Map<String, Object> entry = Map.of("key", "k");
    Binder binder = Facades.open(arrowbic);
    try (ColumnData twice =
        binder.forAnyValues(pairs).encode(List.of(List.of(entry), List.of(entry, entry)))) {
      ArrowbicArray<Object> maps =
          keep(ArrayFactory.wrap(binder.forRegeneratedClasses(map), twice.withField(map)));
      assertRefused(
          () -> maps.reshape(Reshape.mapToStruct(List.of())), "row 1", "\"k\" occurs twice");
    }
    assertRefused(
        () -> scenes.mapToStruct("assets", List.of("b")), "row 4", "\"a\" is not among the keys");
    assertRefused(
        () -> scenes.mapToStruct("assets", List.of("a", "b", "a")), "\"a\" is given twice");
  }

  @Test
  void tooManyKeysAndWrongColumnsAreRefused() {
    record Counts(Map<Integer, Integer> byYear) {}
    ArrowbicArray<Scene> many =
        keep(arrowbic.array(IntStream.range(0, 1100).mapToObj(id -> scene(id, "k" + id)).toList()));

    assertRefused(() -> many.mapToStruct("assets"), "row 1000", "too many keys");
    assertRefused(() -> scenes.mapToStruct("id"), "expected a map");
    assertRefused(() -> array(Counts.class).mapToStruct("byYear"), "expected keys of text");
    assertRefused(() -> scenes.structToMap("assets"), "expected a record");
    assertRefused(
        () -> scenes.reshape(Reshape.structToMap(List.of())),
        "expected members of one type",
        "\"assets\"");
  }

  @Test
  void nullColumnsGoAtAnyDepthAndTheMetadataFollows() {
    ArrowbicArray<Object> inMap = keep(array(Scene.class, scene(0, "a")).dropNullColumns());
    ArrowbicArray<Object> inStruct = keep(keep(scenes.mapToStruct("assets")).dropNullColumns());

    assertThat(json(inMap)).containsExactly("{'id':0,'assets':{'a':{'href':'a0'}}}");
    assertThat(json(inStruct).get(4))
        .isEqualTo("{'id':4,'assets':{'b':{'href':'b4','title':'B'},'a':{'href':'a4'}}}");
    assertThat(Extensions.metadata(inStruct.column("assets.a").field()).path("fields"))
        .hasToString("[{\"name\":\"href\",\"nullable\":true}]");
  }

  @Test
  void aStructWithNoMemberLeftStaysOnlyIfItTellsRowsApart() {
    record Pair(int id, Asset always, Asset sometimes) {}
    Asset blank = new Asset(null, null);

    assertThat(
            json(
                array(Pair.class, new Pair(0, blank, blank), new Pair(1, blank, null))
                    .dropNullColumns()))
        .containsExactly("{'id':0,'sometimes':{'_empty':null}}", "{'id':1,'sometimes':null}");
    assertThat(json(array(Scene.class, scene(0)).mapToStruct("assets")))
        .containsExactly("{'id':0,'assets':{'_empty':null}}");
    assertThat(keep(array(Scene.class).dropNullColumns()).field()).isEqualTo(scenes.field());
  }

  @Test
  void theStorageOfOtherExtensionsStaysWhole() {
    record Drawing(Shape shape) {}
    ArrowbicArray<Drawing> drawings = array(Drawing.class, new Drawing(new Circle(1)));

    assertThat(keep(drawings.dropNullColumns()).field()).isEqualTo(drawings.field());
  }

  sealed interface Shape {}

  record Circle(int radius) implements Shape {}

  record Square(int side) implements Shape {}
}
