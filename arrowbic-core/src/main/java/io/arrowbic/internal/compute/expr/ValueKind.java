package io.arrowbic.internal.compute.expr;

/** What values mean. Numbers compare with each other, and any other kind only with itself. */
enum ValueKind {
  NULL("null"),
  BOOLEAN("a boolean"),
  INTEGER("an integer"),
  FLOAT("a floating-point number"),
  DECIMAL("a decimal"),
  TEXT("text"),
  BINARY("binary"),
  UUID("a UUID"),
  INSTANT("an Instant"),
  DATE_TIME("a LocalDateTime"),
  DATE("a LocalDate"),
  TIME("a LocalTime"),
  DURATION("a Duration"),
  ORDERED("a value that has an order of its own"),
  /** Structs, lists and all else that can be equal but has no order. */
  OTHER("a nested value");

  private final String description;

  ValueKind(String description) {
    this.description = description;
  }

  boolean isNumber() {
    return this == INTEGER || this == FLOAT || this == DECIMAL;
  }

  boolean comparesWith(ValueKind other) {
    return this == other || (isNumber() && other.isNumber());
  }

  @Override
  public String toString() {
    return description;
  }
}
