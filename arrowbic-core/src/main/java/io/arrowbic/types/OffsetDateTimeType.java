package io.arrowbic.types;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.data.Extensions;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** {@code OffsetDateTime}, as Arrow's canonical extension lays it down. */
final class OffsetDateTimeType extends ZonedType<OffsetDateTime> {
  OffsetDateTimeType() {
    super(Extensions.TIMESTAMP_WITH_OFFSET, OffsetDateTime.class, "offset_minutes", Short.class);
  }

  @Override
  Instant instant(OffsetDateTime value) {
    return value.toInstant();
  }

  @Override
  Object storedZone(OffsetDateTime value) {
    int seconds = value.getOffset().getTotalSeconds();
    if (seconds % 60 != 0) {
      throw new MappingException(
          value + " has an offset that is not whole minutes",
          "Declare the field as a ZonedDateTime, which keeps any offset.");
    }
    return (short) (seconds / 60);
  }

  @Override
  ZoneId zone(Object minutes) {
    return ZoneOffset.ofTotalSeconds(60 * (Short) minutes);
  }

  @Override
  OffsetDateTime at(Instant instant, ZoneId zone) {
    return OffsetDateTime.ofInstant(instant, zone);
  }
}
