package io.arrowbic.types;

import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.storage.TextForms;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** {@code ZonedDateTime}, as its instant and the id of its zone. */
final class ZonedDateTimeType extends ZonedType<ZonedDateTime> {
  ZonedDateTimeType() {
    super(Extensions.ZONED_DATE_TIME, ZonedDateTime.class, "zone", String.class);
  }

  @Override
  Instant instant(ZonedDateTime value) {
    return value.toInstant();
  }

  @Override
  Object storedZone(ZonedDateTime value) {
    return value.getZone().getId();
  }

  @Override
  ZoneId zone(Object id) {
    return (ZoneId) TextForms.parse(ZoneId.class, (String) id);
  }

  @Override
  ZonedDateTime at(Instant instant, ZoneId zone) {
    return instant.atZone(zone);
  }
}
