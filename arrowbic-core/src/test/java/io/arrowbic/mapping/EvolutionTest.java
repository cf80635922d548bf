package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.annotation.Column;
import io.arrowbic.annotation.Fallback;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.IntEnum;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class EvolutionTest extends RoundTripTest {
  private static final ArrowType INT64 = new ArrowType.Int(64, true);

  record SomeId(int someId) {}

  enum Old {
    A,
    B,
    C
  }

  enum Reordered {
    C,
    B,
    A
  }

  enum Fewer {
    A,
    @Fallback
    OTHER
  }

  @Test
  void enumsAreReadByName() {
    assertThat(readAs(Reordered.class, Old.A, Old.C)).containsExactly(Reordered.A, Reordered.C);
    assertThat(readAs(String.class, Old.A)).containsExactly("A");
    assertThat(readAs(Old.class, "B")).containsExactly(Old.B);
  }

  @Test
  void anUnknownConstantReadsAsTheDeclaredFallback() {
    assertThat(readAs(Fewer.class, Old.A, Old.C)).containsExactly(Fewer.A, Fewer.OTHER);
    arrowbic = builder().fallback(DayOfWeek.SUNDAY).build();
    assertThat(readAs(DayOfWeek.class, Old.A)).containsExactly(DayOfWeek.SUNDAY);
  }

  enum Renumbered implements IntEnum {
    HIGH,
    BOTTOM;

    @Override
    public long value() {
      return this == HIGH ? 1 : -7;
    }
  }

  @Test
  void intEnumsMayBeRenumberedOrRenamed() {
    assertThat(readAs(Renumbered.class, Shapes.Level.HIGH, Shapes.Level.LOW))
        .containsExactly(Renumbered.HIGH, Renumbered.BOTTOM);
    assertThat(readAs(Renumbered.class, 1L)).containsExactly(Renumbered.HIGH);
  }

  @Test
  void columnsMatchInAnySpelling() {
    for (String name : List.of("someId", "some_id", "Some ID", "SOME-ID")) {
      assertThat(readColumn(SomeId.class, Fields.nullable(name, INT64), 5L))
          .containsExactly(new SomeId(5));
    }
  }

  @Test
  void anExactNameBeatsAnAliasWhichBeatsASpelling() {
    record Stored(int a, int b, int user_id, int uid) {}
    record Read(@Column(aliases = "b") int a, @Column(aliases = "uid") int userId) {}
    assertThat(readAs(Read.class, new Stored(1, 2, 3, 4))).containsExactly(new Read(1, 4));
  }

  @Test
  void aMissingColumnTakesWhatItsFieldDeclares() {
    record Read(
        int someId,
        Optional<String> note,
        @Nullable String nick,
        @Column(defaultValue = "7") long count,
        @Column(defaultValue = "B") Old kind,
        @Column(defaultValue = "[\"x\"]") List<String> tags,
        @Column(defaultValue = "2020-02-29") Optional<LocalDate> day) {}
    assertThat(readAs(Read.class, new SomeId(1)))
        .containsExactly(
            new Read(
                1,
                Optional.empty(),
                null,
                7,
                Old.B,
                List.of("x"),
                Optional.of(LocalDate.of(2020, 2, 29))));
  }

  static final class Preset {
    int someId;
    String region = "eu";
  }

  @Test
  void theBuilderCanLetAnyColumnBeMissing() {
    record Read(int someId, double score, String name) {}
    arrowbic =
        builder()
            .allowMissingColumns()
            .column(Read.class, "name", c -> c.withDefault("none"))
            .build();
    assertThat(readAs(Read.class, new SomeId(1))).containsExactly(new Read(1, 0, "none"));
    assertThat(readAs(Preset.class, new SomeId(1)).get(0).region).isEqualTo("eu");
  }

  @Test
  void numbersWidenFreelyAndNarrowWhereTheyFit() {
    record Stored(int a, float b, long c, double d, double e, BigDecimal f, long g) {}
    record Read(long a, double b, byte c, float d, int e, double f, BigDecimal g) {}
    assertThat(readAs(Read.class, new Stored(1, 0.5f, -128, 0.25, 3.0, new BigDecimal("12.30"), 9)))
        .containsExactly(new Read(1, 0.5, (byte) -128, 0.25f, 3, 12.3, BigDecimal.valueOf(9)));
  }

  @Test
  void anyPhysicalFormReadsAlike() {
    record Text(String v) {}
    record Ints(int[] v) {}
    record Real(double v) {}
    Field element = Fields.nullable("element", new ArrowType.Int(8, false));
    Field dictionary =
        new Field(
            "v",
            new FieldType(true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(0, false, null)),
            null);
    Field runs =
        Fields.nullable(
            "v",
            ArrowType.RunEndEncoded.INSTANCE,
            Fields.required("run_ends", new ArrowType.Int(32, true)),
            Fields.nullable("values", ArrowType.Utf8.INSTANCE));
    for (Field field :
        List.of(
            Fields.nullable("v", ArrowType.LargeUtf8.INSTANCE),
            Fields.nullable("v", ArrowType.Utf8View.INSTANCE),
            dictionary,
            runs)) {
      assertThat(readColumn(Text.class, field, "a", "a", null, "longer than twelve bytes"))
          .extracting(Text::v)
          .containsExactly("a", "a", null, "longer than twelve bytes");
    }
    for (ArrowType list :
        List.of(
            ArrowType.LargeList.INSTANCE,
            ArrowType.ListView.INSTANCE,
            ArrowType.LargeListView.INSTANCE,
            new ArrowType.FixedSizeList(2))) {
      assertThat(readColumn(Ints.class, Fields.nullable("v", list, element), null, List.of(1, 255)))
          .extracting(Ints::v)
          .containsExactly(null, new int[] {1, 255});
    }
    assertThat(
            readColumn(
                Real.class,
                Fields.nullable("v", new ArrowType.FloatingPoint(FloatingPointPrecision.HALF)),
                1.5))
        .containsExactly(new Real(1.5));
  }

  @Test
  void aStoredUnitIsKeptSoThatEveryValueStillFits() {
    record Event(Instant v) {}
    record Zoned(OffsetDateTime v) {}
    Field micros = Fields.nullable("v", new ArrowType.Timestamp(TimeUnit.MICROSECOND, "+02:00"));
    Instant end = Instant.parse("9999-12-31T00:00:00Z");
    assertThat(readColumn(Event.class, micros, end)).containsExactly(new Event(end));
    assertThat(readColumn(Zoned.class, micros, end))
        .containsExactly(new Zoned(end.atOffset(ZoneOffset.ofHours(2))));
  }

  @Test
  void aColumnOfTheNullTypeReadsAsNullOrEmpty() {
    record Maybe(Optional<String> v) {}
    assertThat(readColumn(Maybe.class, Fields.nullable("v", ArrowType.Null.INSTANCE), null, null))
        .containsOnly(new Maybe(Optional.empty()));
  }

  @Test
  void mapsAndStructsReadAsEachOther() {
    record Point(Integer x, Integer yPos) {}
    record AsStruct(Point at) {}
    record AsMap(Map<String, Long> at) {}
    assertThat(readAs(AsStruct.class, new AsMap(Map.of("y_pos", 2L, "z", 3L)), new AsMap(null)))
        .containsExactly(new AsStruct(new Point(null, 2)), new AsStruct(null));
    assertThat(readAs(AsMap.class, new AsStruct(new Point(1, null))))
        .containsExactly(new AsMap(Map.of("x", 1L)));
  }

  @Test
  void aConvertedArrayHasItsNewClassesSchema() {
    record Stored(long some_id, String extra) {}
    try (var stored = arrowbic.array(List.of(new Stored(1, "x")));
        var read = stored.as(SomeId.class);
        var fresh = arrowbic.array(List.of(new SomeId(1)))) {
      assertThat(read.field()).isEqualTo(fresh.field());
    }
  }

  static final class Before {
    sealed interface Event {}

    record Opened(int id) implements Event {}

    record Closed() implements Event {}
  }

  static final class After {
    sealed interface Change {}

    record Moved(int to) implements Change {}

    record Closed(Optional<String> reason) implements Change {}

    record Opened(long id) implements Change {}
  }

  @Test
  void aSealedTypeMayGainVariantsAndFields() {
    assertThat(readAs(After.Change.class, new Before.Opened(1), new Before.Closed()))
        .containsExactly(new After.Opened(1), new After.Closed(Optional.empty()));
  }

  @Test
  void zonedTimesReadAsEachOtherAndAsInstants() {
    OffsetDateTime time = Instant.EPOCH.atOffset(ZoneOffset.ofHours(2));
    assertThat(readAs(Instant.class, time)).containsExactly(Instant.EPOCH);
    assertThat(readAs(ZonedDateTime.class, time)).containsExactly(time.toZonedDateTime());
    assertThat(readAs(OffsetDateTime.class, time.toZonedDateTime())).containsExactly(time);
  }

  @Test
  void aJsonDefaultMayHoldTimesAndRecords() {
    record Span(LocalDate from, int[] days) {}
    record Read(
        @Column(defaultValue = "{\"7\": {\"from\": \"2020-01-01\", \"days\": [1]}}")
            Map<Integer, Span> spans) {}
    assertSame(
        "default",
        readAs(Read.class, new SomeId(1)),
        List.of(new Read(Map.of(7, new Span(LocalDate.of(2020, 1, 1), new int[] {1})))));
  }

  @Test
  void theBuilderDeclaresWhatAnAnnotationWould() {
    record Read(long key) {}
    record Price(BigDecimal amount) {}
    arrowbic =
        builder()
            .column(Read.class, "key", c -> c.withAliases("someId"))
            .column(Price.class, "amount", c -> c.withDecimal(5, 1).withRounding(RoundingMode.UP))
            .build();
    assertThat(readAs(Read.class, new SomeId(4))).containsExactly(new Read(4));
    assertThat(readAs(Price.class, new Price(new BigDecimal("1.01"))))
        .containsExactly(new Price(new BigDecimal("1.1")));
  }

  @Test
  void anInstantKeepsTheUnitOfTheZonedTimeThatItIsReadFrom() {
    record Zoned(@Column(unit = ChronoUnit.MICROS) ZonedDateTime until) {}
    record Plain(Instant until) {}
    ZonedDateTime far = ZonedDateTime.parse("9999-12-31T00:00Z");
    assertThat(readAs(Plain.class, new Zoned(far))).containsExactly(new Plain(far.toInstant()));
  }
}
