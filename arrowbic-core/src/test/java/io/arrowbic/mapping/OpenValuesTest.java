package io.arrowbic.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.arrowbic.annotation.Column;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.value.TypeRef;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenValuesTest extends RoundTripTest {
  record Event(Map<String, Object> attributes, List<Object> values, Object any) {}

  @Test
  void eachNumberKeepsItsClass() {
    List<Object> values =
        items(
            5,
            5L,
            5.0,
            5f,
            (short) 5,
            (byte) 5,
            new BigDecimal("5.10"),
            new BigDecimal("5"),
            new BigDecimal("1E+3"),
            BigInteger.valueOf(5),
            Long.MIN_VALUE,
            -0.0,
            0.1 + 0.2,
            1e300,
            null,
            true,
            "5",
            "\t\ud83d\ude00",
            List.of(),
            Map.of("k", List.of(7L)));
    Map<String, Object> attributes = new LinkedHashMap<>();
    values.forEach(value -> attributes.put("key " + attributes.size(), value));
    assertRoundTrips(
        Event.class, values.stream().map(value -> new Event(attributes, values, value)).toList());
    assertThat(arrowbic.schema(Event.class).getFields())
        .extracting(Fields::extensionName)
        .containsOnly("arrow.json");
  }

  @Test
  void textIsStoredAsItsOwnUtf8() {
    String text = "你好，世界 ❤️ \"😀\"";
    String quoted = '"' + text.replace("\"", "\\\"") + '"';
    Event event = new Event(Map.of(text, text), List.of("😀".repeat(9000)), null);
    record Stored(String attributes) {}
    assertThat(readAs(Stored.class, event, event))
        .containsOnly(new Stored("{" + quoted + ":" + quoted + "}"));
    assertRoundTrips(Event.class, List.of(event));
  }

  @Provide
  Arbitrary<Object> values() {
    return Arbitraries.lazyOf(
        () ->
            Arbitraries.oneOf(
                    Arbitraries.integers(),
                    Arbitraries.longs(),
                    Arbitraries.bytes(),
                    Arbitraries.shorts(),
                    Arbitraries.bigIntegers(),
                    Arbitraries.bigDecimals().ofScale(5))
                .map(Object.class::cast),
        () ->
            Arbitraries.longs()
                .map(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .map(Object.class::cast),
        () ->
            Arbitraries.oneOf(
                    Arbitraries.doubles().ofScale(6).between(-1e9, 1e9),
                    Arbitraries.floats(),
                    Arbitraries.strings().ofMaxLength(5))
                .map(Object.class::cast),
        () -> values().list().ofMaxSize(3).map(Object.class::cast),
        () ->
            Arbitraries.maps(Arbitraries.strings().ofMaxLength(3), values())
                .ofMaxSize(3)
                .map(Object.class::cast));
  }

  @Property(tries = 30, seed = "13")
  void anyOfThemComesBackEqual(@ForAll("values") Object first, @ForAll("values") Object second) {
    assertRoundTrips(
        Event.class, List.of(new Event(Map.of("k", first), List.of(first, second), second)));
  }

  @Test
  void theyWorkAtEveryPosition() {
    record Places(
        Map<Integer, Object> byNumber,
        Object[] array,
        Optional<Object> optional,
        List<Map<String, ?>> rows,
        TreeMap<String, Object> sorted,
        Number number,
        Set<Object> set) {}
    assertRoundTrips(
        Places.class,
        List.of(
            new Places(
                Map.of(1, 2L),
                new Object[] {1, null},
                Optional.of("a"),
                List.of(Map.of("k", 1f)),
                new TreeMap<>(Map.of("a", 1)),
                2L,
                new LinkedHashSet<>(List.of(1, 1L)))));
    assertRoundTrips(new TypeRef<Map<String, Object>>() {}, items(Map.of("a", 1L), null));
  }

  static Stream<Object> others() {
    return Stream.of(
        Instant.EPOCH,
        UUID.randomUUID(),
        Double.NaN,
        'c',
        Set.of(1),
        new int[0],
        DayOfWeek.MONDAY,
        Map.of(1, 2),
        new AtomicLong(),
        "\ud800",
        new TreeMap<>(Comparator.reverseOrder()),
        IntNode.valueOf(1));
  }

  @ParameterizedTest
  @MethodSource("others")
  void anyOtherValueIsRefusedWithItsKeyAndRow(Object other) {
    List<Event> events =
        List.of(
            new Event(Map.of(), null, null),
            new Event(Map.of("at", List.of(1, other)), null, null));
    assertThatThrownBy(() -> arrowbic.array(events))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("Event.attributes[\"at\"][1]", "at row 1");
  }

  @Test
  void aMapThatHoldsItselfIsRefusedBriefly() {
    Map<String, Object> loop = new HashMap<>();
    loop.put("self", loop);

    assertThatThrownBy(() -> arrowbic.array(List.of(new Event(loop, null, null))))
        .hasMessageStartingWith(
            "Cannot write Event.attributes at row 0: the value is past the nesting depth");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "1 2", "1],[2", "1] [2", "[1", "{}}", "1,"})
  void aTextThatIsNotOneValueSpoilsNoOtherRow(String text) {
    record Text(String attributes) {}
    record Open(Map<String, Object> attributes) {}
    String longer = "{\"k\":\"" + "x".repeat(20_000) + "\",\"n\":5\t}";
    assertThat(readAs(Open.class, new Text(longer), new Text(longer)).get(1).attributes())
        .containsEntry("n", 5L);
    assertThatThrownBy(() -> readAs(Open.class, new Text(longer), new Text(text), new Text("{}")))
        .hasMessageContainingAll("at row 1", "not a valid");
  }

  @Test
  void typedColumnsReadIntoThem() {
    record Inner(int a, String b) {}
    record Typed(Inner attributes, List<Long> values, String any) {}
    assertThat(readAs(Event.class, new Typed(new Inner(1, "x"), List.of(2L), "text")))
        .containsExactly(new Event(Map.of("a", 1, "b", "x"), List.of(2L), "text"));
  }

  public static class Settings {
    public List<LocalDate> days = List.of(LocalDate.EPOCH);
    public Locale locale = Locale.FRANCE;
  }

  @Test
  void anyFieldMayGoThroughJackson() {
    record Profile(
        @Column(json = true) Settings settings,
        @Column(json = true) Optional<List<Settings>> history,
        @Column(json = true) int count) {}
    assertRoundTrips(
        Profile.class,
        List.of(
            new Profile(new Settings(), Optional.of(List.of(new Settings())), 1),
            new Profile(null, Optional.empty(), 2)));
    assertThat(arrowbic.schema(Profile.class).getFields())
        .extracting(Fields::extensionName)
        .containsOnly("arrow.json");
  }

  @SuppressWarnings("unused")
  public static class HalfSeen {
    public int seen;
    private int unseen = 1;
  }

  @Test
  void whatJacksonWouldLoseIsRefused() {
    record Holder(@Column(json = true) HalfSeen value) {}
    HalfSeen changed = new HalfSeen();
    changed.unseen = 2;
    assertThatThrownBy(
            () -> arrowbic.array(List.of(new Holder(new HalfSeen()), new Holder(changed))))
        .hasMessageContainingAll("Holder.value at row 1", "would not come back equal");
  }

  @Test
  void theUsersMapperIsUsed() {
    record Holder(@Column(json = true) Long id) {}
    record Text(String id) {}
    arrowbic =
        builder()
            .mapper(
                new ObjectMapper()
                    .registerModule(
                        new SimpleModule().addSerializer(Long.class, ToStringSerializer.instance)))
            .build();
    assertThat(readAs(Text.class, new Holder(7L))).containsExactly(new Text("\"7\""));
    assertRoundTrips(Holder.class, List.of(new Holder(7L)));
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
  interface ByClass {}

  record Unlisted() implements ByClass {}

  @Test
  void noNameInTheTextIsLookedUp() {
    record Text(String value) {}
    record Typed(@Column(json = true) ByClass value) {}
    record Named(@Column(json = true) Class<?> value) {}
    assertThatThrownBy(
            () ->
                readAs(Typed.class, new Text("{\"@class\":\"" + Unlisted.class.getName() + "\"}")))
        .hasMessageContaining("Jackson cannot read");
    assertThatThrownBy(() -> readAs(Named.class, new Text("\"java.lang.String\"")))
        .hasMessageContaining("Jackson cannot read");
  }
}
