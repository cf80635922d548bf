package io.arrowbic.types;

import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.storage.TextForms;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** {@code ZonedDateTime}, as its instant and the id of its zone. */
final class ZonedDateTimeType extends ZonedType {
  ZonedDateTimeType() {
    super(Extensions.ZONED_DATE_TIME, ZonedDateTime.class, "zone", String.class);
  }

  @Override
  Object storedZone(ZonedDateTime value) {
    return value.getZone().getId();
  }

  @Override
  ZoneId zone(Object id) {
    return (ZoneId) TextForms.parse(ZoneId.class, (String) id);
  }
}
