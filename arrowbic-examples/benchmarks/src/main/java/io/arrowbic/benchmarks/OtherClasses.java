package io.arrowbic.benchmarks;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.apache.arrow.vector.types.pojo.Field;

/** Sends twenty other classes through an instance, as a real service would have. */
final class OtherClasses {
  private static final int CLASSES = 20;
  private static final int ROWS = 50_000;

  private OtherClasses() {}

  /** Each is a regenerated record with its own mix of these columns. */
  static void passThrough(Arrowbic arrowbic) {
    record Sample(
        byte b,
        Short s,
        int i,
        Long j,
        float f,
        Double d,
        boolean z,
        String text,
        DayOfWeek day,
        Instant instant,
        LocalDate date,
        UUID id,
        Duration span,
        BigDecimal amount,
        List<Integer> numbers,
        Set<String> words,
        Map<String, Long> counts,
        Optional<String> note) {}
    Random random = new Random(11);
    List<Sample> samples = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      String text = row % 3 == 0 ? "żółw " + row : Workload.letters(random, row % 200);
      samples.add(
          new Sample(
              (byte) row,
              row % 9 == 0 ? Short.MIN_VALUE : (short) row,
              row,
              (long) row,
              row,
              0.5 * row,
              row % 2 == 0,
              text,
              DayOfWeek.of(1 + row % 7),
              Instant.ofEpochMilli(row - 99L),
              LocalDate.ofEpochDay(row),
              new UUID(row, row),
              Duration.ofMillis(row),
              BigDecimal.valueOf(row, 2),
              List.of(row, 1),
              Set.of(text),
              Map.of(text, 1L),
              Optional.of(text).filter(note -> note.length() > 9)));
    }
    try (ArrowbicArray<Sample> all = arrowbic.array(samples)) {
      List<String> columns =
          new ArrayList<>(all.field().getChildren().stream().map(Field::getName).toList());
      for (int n = 0; n < CLASSES; n++) {
        Collections.shuffle(columns, random);
        try (ArrowbicArray<?> some = all.select(columns.subList(0, 6).toArray(String[]::new))) {
          arrowbic.array(some.toList()).close();
        }
      }
    }
  }
}
