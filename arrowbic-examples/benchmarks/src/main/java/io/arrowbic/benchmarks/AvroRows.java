package io.arrowbic.benchmarks;

import io.arrowbic.benchmarks.FlatWorkload.Quality;
import io.arrowbic.benchmarks.FlatWorkload.Reading;
import io.arrowbic.benchmarks.NestedWorkload.Parcel;
import io.arrowbic.benchmarks.NestedWorkload.Shipment;
import io.arrowbic.benchmarks.NestedWorkload.Stop;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** The workloads as Avro's generic records, since parquet-avro cannot make Java records. */
final class AvroRows {
  private static final Schema READING =
      SchemaBuilder.record("Reading")
          .fields()
          .requiredLong("id")
          .optionalString("sensor")
          .requiredDouble("value")
          .requiredInt("channel")
          .optionalString("quality")
          .optionalLong("taken")
          .requiredBoolean("calibrated")
          .endRecord();
  private static final Schema STOP =
      SchemaBuilder.record("Stop")
          .fields()
          .optionalString("port")
          .requiredDouble("latitude")
          .endRecord();
  private static final Schema PARCEL =
      SchemaBuilder.record("Parcel")
          .fields()
          .optionalString("barcode")
          .requiredInt("grams")
          .endRecord();
  private static final Schema SHIPMENT =
      SchemaBuilder.record("Shipment")
          .fields()
          .requiredLong("id")
          .name("destination")
          .type()
          .optional()
          .type(STOP)
          .name("parcels")
          .type()
          .array()
          .items(PARCEL)
          .noDefault()
          .name("labels")
          .type()
          .map()
          .values()
          .stringType()
          .noDefault()
          .endRecord();

  private AvroRows() {}

  static Schema schema(Class<?> type) {
    return type == Reading.class ? READING : SHIPMENT;
  }

  static GenericRecord fromItem(Object item) {
    if (item instanceof Reading r) {
      return row(
          READING,
          r.id(),
          r.sensor(),
          r.value(),
          r.channel(),
          r.quality().name(),
          ChronoUnit.NANOS.between(Instant.EPOCH, r.taken()),
          r.calibrated());
    }
    Shipment s = (Shipment) item;
    Stop stop = s.destination();
    return row(
        SHIPMENT,
        s.id(),
        stop == null ? null : row(STOP, stop.port(), stop.latitude()),
        s.parcels().stream().map(parcel -> row(PARCEL, parcel.barcode(), parcel.grams())).toList(),
        s.labels());
  }

  static Object toItem(GenericRecord row) {
    if (row.hasField("sensor")) {
      return new Reading(
          (Long) row.get(0),
          row.get(1).toString(),
          (Double) row.get(2),
          (Integer) row.get(3),
          Quality.valueOf(row.get(4).toString()),
          Instant.ofEpochSecond(0, (Long) row.get(5)),
          (Boolean) row.get(6));
    }
    List<Parcel> parcels = new ArrayList<>();
    for (Object element : (List<?>) row.get(2)) {
      GenericRecord parcel = (GenericRecord) element;
      parcels.add(new Parcel(parcel.get(0).toString(), (Integer) parcel.get(1)));
    }
    Map<String, String> labels = new HashMap<>();
    ((Map<?, ?>) row.get(3)).forEach((key, value) -> labels.put(key.toString(), value.toString()));
    Stop stop =
        row.get(1) instanceof GenericRecord stored
            ? new Stop(stored.get(0).toString(), (Double) stored.get(1))
            : null;
    return new Shipment((Long) row.get(0), stop, parcels, labels);
  }

  private static GenericRecord row(Schema schema, @Nullable Object... values) {
    GenericRecord row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    return row;
  }
}
