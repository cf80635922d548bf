package io.arrowbic.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Sensor readings: numbers, a short repeating name, an enum and a time. */
public final class FlatWorkload extends Workload.TwoWay<FlatWorkload.Reading> {
  private static final String[] SENSORS = vocabulary(400, 4, 7);

  /** How far a reading is trusted. */
  public enum Quality {
    GOOD,
    SUSPECT,
    BAD
  }

  /** The item. */
  public record Reading(
      long id,
      String sensor,
      double value,
      int channel,
      Quality quality,
      Instant taken,
      boolean calibrated) {}

  FlatWorkload() {
    super(Reading.class);
  }

  @Override
  Reading item(int row, Random random) {
    Instant taken =
        Instant.ofEpochSecond(1_750_000_000L + row / 10, 1000L * random.nextInt(1_000_000));
    return new Reading(
        row,
        any(SENSORS, random),
        random.nextInt(40_000) / 50.0,
        random.nextInt(64),
        any(Quality.values(), random),
        taken,
        random.nextBoolean());
  }

  private record Columns(
      BigIntVector id,
      VarCharVector sensor,
      Float8Vector value,
      IntVector channel,
      VarCharVector quality,
      TimeStampNanoTZVector taken,
      BitVector calibrated) {
    Columns(VectorSchemaRoot root) {
      this(
          (BigIntVector) root.getVector(0),
          (VarCharVector) root.getVector(1),
          (Float8Vector) root.getVector(2),
          (IntVector) root.getVector(3),
          (VarCharVector) root.getVector(4),
          (TimeStampNanoTZVector) root.getVector(5),
          (BitVector) root.getVector(6));
    }
  }

  @Override
  void fill(List<Reading> items, VectorSchemaRoot root) {
    Columns to = new Columns(root);
    for (int row = 0; row < items.size(); row++) {
      Reading item = items.get(row);
      to.id.setSafe(row, item.id);
      to.sensor.setSafe(row, item.sensor.getBytes(UTF_8));
      to.value.setSafe(row, item.value);
      to.channel.setSafe(row, item.channel);
      to.quality.setSafe(row, item.quality.name().getBytes(UTF_8));
      to.taken.setSafe(row, item.taken.getEpochSecond() * 1_000_000_000 + item.taken.getNano());
      to.calibrated.setSafe(row, item.calibrated ? 1 : 0);
    }
  }

  @Override
  List<Reading> readByHand(VectorSchemaRoot root) {
    Columns from = new Columns(root);
    List<Reading> items = new ArrayList<>(root.getRowCount());
    for (int row = 0; row < root.getRowCount(); row++) {
      items.add(
          new Reading(
              from.id.get(row),
              new String(from.sensor.get(row), UTF_8),
              from.value.get(row),
              from.channel.get(row),
              Quality.valueOf(new String(from.quality.get(row), UTF_8)),
              Instant.ofEpochSecond(0, from.taken.get(row)),
              from.calibrated.get(row) == 1));
    }
    return items;
  }
}
