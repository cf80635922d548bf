package io.arrowbic.array;

import static io.arrowbic.series.Series.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.arrowbic.Arrowbic;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.series.Series;
import io.arrowbic.value.Tensor;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;

/** Operations on sealed types, and on other values that are stored in several columns. */
@SuppressWarnings("SameNameButDifferent") // Two versions of a class share their simple name.
class SealedColumnsTest extends OperationTest {
  sealed interface Move {}

  record Deposit(Long amount) implements Move {}

  record Withdrawal(Long amount) implements Move {}

  record Audit() implements Move {}

  enum Hold implements Move {
    FROZEN
  }

  record Entry(int id, Move move) {}

  private static final Move IN = new Deposit(1L);
  private static final Move OUT = new Withdrawal(2L);

  private ArrowbicArray<Entry> entries() {
    return array(Entry.class, new Entry(0, null), new Entry(1, IN), new Entry(2, Hold.FROZEN));
  }

  private ArrowbicArray<Object> received(Arrowbic receiver, ArrowbicArray<?> array) {
    return keep(Ipc.of(receiver).fromBytes(Ipc.of(arrowbic).toBytes(array)));
  }

  @Test
  void variantsWithTheSameColumnsStayApartWhenJoined() {
    ArrowbicArray<Move> ins = keep(arrowbic.array(List.of(IN)));
    ArrowbicArray<Move> outs = keep(arrowbic.array(List.of(OUT)));
    assertThat(items(ins.concat(outs))).containsExactly(IN, OUT);
    assertThat(items(ins.concat(array(Move.class, new Audit())))).containsExactly(IN, new Audit());
  }

  @Test
  void unrelatedRecordsWithTheSameColumnsAreNotJoined() {
    record Refund(Long amount) {}
    ArrowbicArray<Object> ins = keep(arrowbic.array(List.of(IN)));
    ArrowbicArray<Refund> refunds = array(Refund.class, new Refund(3L));
    assertRefused(() -> ins.concat(refunds), "Deposit", "Refund", "as(...)");
    assertRefused(
        () -> received(arrowbic, ins).concat(received(arrowbic, refunds)), "Deposit", "Refund");
    assertThat(items(ins.concat(received(arrowbic, ins)))).containsExactly(IN, IN);
  }

  @Test
  void aTagAndItsColumnsCannotBeSetApart() {
    ArrowbicArray<Entry> entries = entries();
    assertRefused(
        () -> entries.replace("move.type", listOf(null, "Audit", "Hold")),
        "move.type at row 1",
        "would be lost");
    assertRefused(
        () -> entries.with("move.type", Series.of(Map.of(2, "Held"))), "row 2", "no variant");
    assertRefused(
        () -> entries.replace("move.Deposit", listOf(null, null, null)), "row 1", "is null");
    assertRefused(
        () -> entries.replace("move.Deposit", listOf(null, IN, IN)), "row 2", "would be lost");
    assertThat(items(entries.replace("move.Deposit", listOf(null, new Deposit(5L), null))))
        .contains(new Entry(1, new Deposit(5L)));
  }

  @Test
  void leavesAndMapsMustAgreeWithTheirTag() {
    ArrowbicArray<Move> moves = array(Move.class, IN, OUT);
    Field field = moves.field();
    assertRefused(
        () -> arrowbic.array(field, List.of(Map.of("type", "Deposit"))), "row 0", "is null");
    assertRefused(
        () -> arrowbic.array(field, List.of(Map.of("type", "Audit", "Deposit", IN))),
        "would be lost");
    assertThat(items(arrowbic.fromLeaves(Move.class, leaves(moves, moves.column("type")))))
        .containsExactly(IN, OUT);
    assertRefused(
        () -> arrowbic.fromLeaves(Move.class, leaves(moves, List.of("Deposit", "Deposit"))),
        "row 1",
        "would be lost");
  }

  private static Map<String, Iterable<?>> leaves(ArrowbicArray<Move> moves, Iterable<?> tags) {
    return Map.of(
        "type", tags,
        "Deposit.amount", moves.column("Deposit.amount"),
        "Withdrawal.amount", moves.column("Withdrawal.amount"),
        "Hold", moves.column("Hold"));
  }

  @Test
  void theColumnsOfATensorOrAZonedTimeMustStillMakeOne() {
    record Frame(Tensor<Integer> pixels, ZonedDateTime time) {}
    ArrowbicArray<Frame> frames =
        array(
            Frame.class,
            new Frame(
                Tensor.from(Integer.class, new int[] {1, 2}),
                ZonedDateTime.parse("2020-01-01T00:00Z")));
    assertRefused(
        () -> frames.replace("pixels.shape", List.of(List.of(3))), "pixels.shape at row 0");
    assertRefused(() -> frames.replace("time.zone", List.of("Nowhere")), "time.zone at row 0");
    assertThat(
            items(frames.replace("pixels.shape", List.of(List.of(2, 1)))).get(0).pixels().shape())
        .containsExactly(2, 1);
  }

  @Test
  void aSeriesTakesVariants() {
    assertThat(items(entries().filter(col("move").eq(Hold.FROZEN))))
        .containsExactly(new Entry(2, Hold.FROZEN));
    assertThat(values(entries(), Series.of(Map.of(0, IN, 2, OUT)))).containsExactly(IN, OUT);
  }

  static final class Newer {
    sealed interface Move {}

    record Deposit(Long amount) implements Move {}

    record Audit(Optional<String> by) implements Move {}

    record Fee() implements Move {}

    enum Hold implements Move {
      FROZEN,
      LIFTED
    }

    private Newer() {}
  }

  @Test
  void anOlderFieldRefusesWhatItHasNoPlaceFor() {
    ArrowbicArray<Object> old =
        received(arrowbic.newBuilder().item(Newer.Move.class).build(), entries());
    assertRefused(
        () -> old.with("move", Series.constant(new Newer.Audit(Optional.of("me")))), "row 0");
    assertRefused(() -> old.with("move", Series.constant(new Newer.Fee())), "row 0");
    assertRefused(() -> old.with("move", Series.constant(Newer.Hold.LIFTED)), "LIFTED");
  }
}
