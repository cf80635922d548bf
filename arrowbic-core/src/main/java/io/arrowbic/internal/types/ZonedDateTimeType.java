package io.arrowbic.internal.types;

import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.internal.codec.leaf.TextForms;
import io.arrowbic.internal.codec.nested.StructCodecs;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** {@code ZonedDateTime}, as its instant and the id of its zone. */
final class ZonedDateTimeType extends ZonedType {
  ZonedDateTimeType() {
    super(ExtensionNames.ZONED_DATE_TIME, ZonedDateTime.class, "zone", String.class);
  }

  @Override
  void writeZone(ZoneId zone, Object value, Encoder<Object> column) {
    column.add(zone.getId());
  }

  @Override
  ZoneId readZone(Decoder<?> column, int row) {
    return (ZoneId) TextForms.parse(ZoneId.class, (String) StructCodecs.part(column.get(row)));
  }
}
