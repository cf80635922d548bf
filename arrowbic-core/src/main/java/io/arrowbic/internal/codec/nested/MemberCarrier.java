package io.arrowbic.internal.codec.nested;

import java.util.stream.Stream;

/** How generated code holds a member's value, and the methods of a codec that pass it so. */
enum MemberCarrier {
  BOOLEAN(boolean.class, "Boolean"),
  INT(int.class, "Int"),
  LONG(long.class, "Long"),
  FLOAT(float.class, "Float"),
  DOUBLE(double.class, "Double"),
  OBJECT(Object.class, "");

  final Class<?> type;
  final String suffix;

  MemberCarrier(Class<?> type, String suffix) {
    this.type = type;
    this.suffix = suffix;
  }

  static MemberCarrier writing(Class<?> member) {
    return Stream.of(values()).filter(carrier -> carrier.type == member).findFirst().orElse(OBJECT);
  }

  /** Reading has no box to make, so the small integers can travel as an int too. */
  static MemberCarrier reading(Class<?> member) {
    return member.isPrimitive() && writing(member) == OBJECT ? INT : writing(member);
  }
}
