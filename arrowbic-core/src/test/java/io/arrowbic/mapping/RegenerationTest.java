package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.arrowbic.Arrowbic;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.value.IntEnum;
import io.arrowbic.value.Tensor;
import io.arrowbic.value.TypeRef;
import java.lang.ref.WeakReference;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent") // Two versions of a class share their simple name.
class RegenerationTest extends RoundTripTest {
  private static final ArrowType INT32 = new ArrowType.Int(32, true);
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  static final class Tripwire {
    static {
      LOADED.set(true);
    }

    private Tripwire() {}
  }

  record Line(String sku, byte[] hash) {}

  record Order(
      long id, List<Line> lines, DayOfWeek day, Shapes.Level level, ClassesTest.Shape shape) {}

  private final Order order =
      new Order(
          1,
          List.of(new Line("a", new byte[] {1})),
          DayOfWeek.MONDAY,
          Shapes.Level.LOW,
          new ClassesTest.Circle(2));

  private List<Object> regenerated(Arrowbic reader, Object item) {
    try (var sent = arrowbic.array(List.of(item));
        var received = Ipc.of(reader).fromBytes(Ipc.of(arrowbic).toBytes(sent))) {
      return received.toList();
    }
  }

  private static Object component(Object record, int index) throws ReflectiveOperationException {
    return record.getClass().getRecordComponents()[index].getAccessor().invoke(record);
  }

  @Test
  void classesAreRealAndNamedAsStored() throws ReflectiveOperationException {
    Object item = regenerated(arrowbic, order).get(0);
    assertThat(item.getClass().getName()).isEqualTo("io.arrowbic.generated.Order");
    assertThat(item.toString())
        .startsWith("Order[id=1, lines=[Line[sku=a, ")
        .endsWith("day=MONDAY, level=LOW, shape=Circle[radius=2]]");
    RecordComponent[] components = item.getClass().getRecordComponents();
    assertThat(components[0].getType()).isEqualTo(long.class);
    assertThat(components[1].getGenericType().getTypeName())
        .isEqualTo("java.util.List<io.arrowbic.generated.Line>");
    assertThat(components[2].getType().getEnumConstants()).hasSize(7);
    assertThat(((IntEnum) component(item, 3)).value()).isEqualTo(-7);
    assertThat(components[4].getType().getPermittedSubclasses())
        .hasSize(4)
        .contains(component(item, 4).getClass());
  }

  @Test
  void twoReadsGiveEqualItems() {
    assertThat(regenerated(arrowbic, order))
        .isEqualTo(regenerated(arrowbic, order))
        .hasSameHashCodeAs(regenerated(arrowbic, order));
  }

  @Test
  void aRegisteredClassStandsForItsName() throws ReflectiveOperationException {
    assertThat(regenerated(builder().item(Order.class).build(), order).get(0))
        .isInstanceOf(Order.class);
    Object item =
        regenerated(builder().item(Line.class).item(DayOfWeek.class).build(), order).get(0);
    assertThat((List<?>) component(item, 1)).hasOnlyElementsOfType(Line.class);
    assertThat(item.toString()).contains("MONDAY");
    assertThat(readAs(Order.class, item).get(0)).usingRecursiveComparison().isEqualTo(order);
  }

  @Test
  void aStoredClassNameIsNeverLoaded() {
    for (String name :
        List.of(getClass().getName() + "$Tripwire", "java.lang.String", "", "record", "a/b;")) {
      Field field =
          Fields.withExtension(
              Fields.struct("data", List.of(Fields.nullable("a", INT32))),
              RecordFields.EXTENSION,
              "{\"item_pyclass_name\":\"" + name + "\"}");
      try (var array = arrowbic.array(field, List.of(Map.of("a", 1)))) {
        assertThat(array.get(0).getClass().getPackageName()).isEqualTo("io.arrowbic.generated");
      }
    }
    assertThat(LOADED).isFalse();
  }

  @Test
  void namesThatJavaForbidsAreWrittenBack() {
    assertThat(
            rewritten(
                List.of(
                    "class",
                    "a.b",
                    "a;b",
                    "a_b",
                    "1st",
                    "toString",
                    "größe",
                    "",
                    "$x",
                    "\u001b[0m")))
        .isInstanceOf(Record.class);
  }

  @Test
  void aStructTooWideForARecordIsAMap() {
    assertThat(rewritten(IntStream.range(0, 250).mapToObj(i -> "c" + i).toList()))
        .isInstanceOf(Record.class)
        .asString()
        .contains("c249=");
    assertThat(
            ((Map<?, ?>) rewritten(IntStream.range(0, 300).mapToObj(i -> "c" + i).toList()))
                .get("c299"))
        .isEqualTo(299);
  }

  private Object rewritten(List<String> names) {
    Field field =
        Fields.struct("data", names.stream().map(name -> Fields.nullable(name, INT32)).toList());
    Map<String, Integer> row =
        names.stream().collect(Collectors.toMap(name -> name, names::indexOf));
    try (var stored = arrowbic.array(field, List.of(row));
        var again = builder().build().array(stored.toList());
        var values = again.as(new TypeRef<Map<String, Integer>>() {})) {
      assertThat(again.field()).isEqualTo(field);
      assertThat(values).containsExactly(row);
      return stored.get(0);
    }
  }

  @Test
  void anEnumTooLargeOrEmptyIsAString() {
    for (int size : new int[] {0, 2000, 5000}) {
      ObjectNode metadata = Extensions.commonMetadata("arrowbic.core.enum", "Code");
      ArrayNode constants = metadata.putArray("enum_fields");
      IntStream.range(0, size).forEach(i -> constants.add(i + " th"));
      String value = size == 0 ? null : "7 th";
      try (var array =
              arrowbic.array(
                  Extensions.wrap(
                      Fields.nullable("data", ArrowType.Utf8.INSTANCE),
                      "arrowbic.core.enum",
                      metadata),
                  items(value));
          var names = array.as(String.class)) {
        assertThat(array.get(0) instanceof Enum).isEqualTo(size == 2000);
        assertThat(names).containsExactly(value);
      }
    }
  }

  @Test
  void otherWritersTypesAreWrittenBackAsTheyWere() {
    Field union =
        Fields.nullable(
            "union",
            new ArrowType.Union(UnionMode.Dense, new int[] {5, 7}),
            Fields.nullable("i", INT32),
            Fields.nullable("s", ArrowType.Utf8.INSTANCE));
    Field field =
        Fields.struct(
            "data",
            List.of(
                union,
                Fields.required("u64", new ArrowType.Int(64, false)),
                Fields.nullable("view", ArrowType.Utf8View.INSTANCE),
                Fields.nullable("date", new ArrowType.Date(DateUnit.MILLISECOND)),
                Fields.nullable("span", new ArrowType.Interval(IntervalUnit.DAY_TIME)),
                Fields.withExtension(
                    Fields.nullable("flag", new ArrowType.Int(8, true)), "arrow.bool8", ""),
                Fields.withExtension(
                    Fields.nullable("foreign", INT32), "acme.unknown", "not json")));
    List<Map<String, Object>> rows =
        List.of(
            Map.of(
                "union",
                "a",
                "u64",
                new BigInteger("18446744073709551615"),
                "view",
                "v",
                "date",
                "2020-01-02",
                "flag",
                true,
                "foreign",
                3,
                "span",
                new PeriodDuration(Period.ofDays(2), Duration.ofMillis(-3))),
            Map.of("union", 4, "u64", 0));
    try (var stored = arrowbic.array(field, rows);
        var again = arrowbic.array(stored.toList())) {
      assertThat(again.field()).isEqualTo(field);
      assertThat(again.toList()).isEqualTo(stored.toList());
      assertThat(again.get(0).toString())
          .contains(
              "union=a, u64=18446744073709551615, view=v, date=2020-01-02", "flag=true, foreign=3");
    }
  }

  @Test
  void regeneratedClassesGoWithTheirInstance() throws InterruptedException {
    WeakReference<ClassLoader> loader =
        new WeakReference<>(
            regenerated(builder().build(), order).get(0).getClass().getClassLoader());
    for (int attempt = 0; attempt < 50 && loader.get() != null; attempt++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(loader.get()).isNull();
  }

  @Test
  void oneRegisteredVariantStandsForItsHierarchy() throws ReflectiveOperationException {
    Object item = regenerated(builder().item(ClassesTest.Square.class).build(), order).get(0);
    assertThat(item.toString()).endsWith("shape=Circle[radius=2]]");
    assertThat(component(item, 4)).isEqualTo(order.shape());
  }

  @Test
  void anArraysItemsCanBeEncodedToItsFieldAgain() {
    record Holder(ClassesTest.Shape shape) {}
    record Row(Holder holder, Tensor<DayOfWeek> days) {}
    arrowbic =
        builder()
            .map(
                "test.square",
                ClassesTest.Square.class,
                Integer.class,
                ClassesTest.Square::side,
                ClassesTest.Square::new)
            .map("test.holder", Holder.class, ClassesTest.Shape.class, Holder::shape, Holder::new)
            .build();
    Arrowbic stranger = builder().build();
    Tensor<DayOfWeek> days = Tensor.of(DayOfWeek.class, DayOfWeek.values(), 7);
    List<Row> rows =
        List.of(
            new Row(new Holder(new ClassesTest.Nothing()), days),
            new Row(new Holder(new ClassesTest.Square(2)), null));
    try (var sent = arrowbic.array(rows);
        var read = Ipc.of(stranger).fromBytes(Ipc.of(arrowbic).toBytes(sent));
        var again = stranger.array(read.field(), read.toList());
        var back = Ipc.of(arrowbic).fromBytes(Ipc.of(stranger).toBytes(again), Row.class)) {
      assertThat(back).containsExactlyElementsOf(rows);
    }
  }

  static final class Before {
    enum Grade {
      A,
      B
    }

    record Part(int size, String gone) {}

    record Kit(Part main, List<Part> spares, Grade grade) {}

    private Before() {}
  }

  static final class After {
    enum Grade {
      A,
      @Fallback
      UNKNOWN
    }

    record Part(long size, Optional<String> added) {}

    record Kit(Part main, List<Part> spares, String grade) {}

    private After() {}
  }

  @Test
  void aRegisteredClassOfAnotherVersionIsWrittenAgainInItsOwnStorage() {
    Arrowbic newer = builder().item(After.Part.class).item(After.Grade.class).build();
    Before.Part part = new Before.Part(1, "gone");
    After.Part read = new After.Part(1, Optional.empty());
    Ipc ipc = Ipc.of(arrowbic);
    try (ArrowbicArray<Before.Kit> sent =
            arrowbic.array(List.of(new Before.Kit(part, List.of(part), Before.Grade.B)));
        ArrowbicArray<Object> received = Ipc.of(newer).fromBytes(ipc.toBytes(sent));
        ArrowbicArray<Object> again = newer.array(received.toList());
        ArrowbicArray<Object> unknown = ipc.fromBytes(ipc.toBytes(again));
        ArrowbicArray<After.Kit> last = unknown.as(After.Kit.class)) {
      assertThat(again.toList()).isEqualTo(received.toList());
      assertThat(unknown.get(0)).asString().contains("UNKNOWN");
      assertThat(last.toList()).containsExactly(new After.Kit(read, List.of(read), "UNKNOWN"));
    }
  }

  @Test
  void aRequiredUnionIsNullWhereItsMemberIs() {
    Field union =
        Fields.required(
            "union",
            new ArrowType.Union(UnionMode.Dense, new int[] {0}),
            Fields.nullable("i", INT32));
    try (var stored = arrowbic.array(Fields.struct("data", List.of(union)), List.of(Map.of()));
        var again = arrowbic.array(stored.toList())) {
      assertThat(again.get(0)).hasToString("Row[union=null]");
    }
  }
}
