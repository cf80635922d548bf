package example.modular.model;

import io.arrowbic.annotation.Column;
import io.arrowbic.value.IntEnum;
import java.util.List;

/** An item with one of each thing that needs reflection or a generated class. */
public record Reading(long id, Celsius temperature, Quality quality, List<Source> sources) {
  /** Has a custom type. */
  public record Celsius(double degrees) {}

  /** Stored by value. */
  public enum Quality implements IntEnum {
    GOOD;

    @Override
    public long value() {
      return 1;
    }
  }

  /** Where a reading came from. */
  public sealed interface Source {}

  /** A variant with fields. */
  public record Sensor(String name) implements Source {}

  /** A variant with none. */
  public record Guess() implements Source {}

  /** A later version, whose new field has a record for its default. */
  public record Located(long id, @Column(defaultValue = "{\"name\": \"roof\"}") Sensor place) {}
}
