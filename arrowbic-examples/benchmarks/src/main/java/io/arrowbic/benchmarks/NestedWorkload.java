package io.arrowbic.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/** Shipments: a nullable struct, a list of structs and a map. */
public final class NestedWorkload extends Workload.TwoWay<NestedWorkload.Shipment> {
  private static final String[] PORTS = vocabulary(150, 5, 12);
  private static final String[] LABELS = vocabulary(30, 3, 9);

  /** Where a shipment goes. */
  public record Stop(String port, double latitude) {}

  /** A part of a shipment. */
  public record Parcel(String barcode, int grams) {}

  /** The item. */
  public record Shipment(
      long id, @Nullable Stop destination, List<Parcel> parcels, Map<String, String> labels) {}

  NestedWorkload() {
    super(Shipment.class);
  }

  @Override
  Shipment item(int row, Random random) {
    List<Parcel> parcels = new ArrayList<>();
    for (int left = random.nextInt(7); left > 0; left--) {
      parcels.add(new Parcel(letters(random, 13), random.nextInt(30_000)));
    }
    Map<String, String> labels = new HashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      labels.put(any(LABELS, random), any(PORTS, random));
    }
    return new Shipment(
        row,
        random.nextInt(8) == 0 ? null : new Stop(any(PORTS, random), random.nextInt(9000) / 100.0),
        parcels,
        labels);
  }

  private static final class Columns {
    final BigIntVector id;
    final StructVector destination;
    final VarCharVector port;
    final Float8Vector latitude;
    final ListVector parcels;
    final StructVector parcel;
    final VarCharVector barcode;
    final IntVector grams;
    final MapVector labels;
    final StructVector label;
    final VarCharVector key;
    final VarCharVector value;

    Columns(VectorSchemaRoot root) {
      id = (BigIntVector) root.getVector(0);
      destination = (StructVector) root.getVector(1);
      port = destination.getChild("port", VarCharVector.class);
      latitude = destination.getChild("latitude", Float8Vector.class);
      parcels = (ListVector) root.getVector(2);
      parcel = (StructVector) parcels.getDataVector();
      barcode = parcel.getChild("barcode", VarCharVector.class);
      grams = parcel.getChild("grams", IntVector.class);
      labels = (MapVector) root.getVector(3);
      label = (StructVector) labels.getDataVector();
      key = label.getChild("key", VarCharVector.class);
      value = label.getChild("value", VarCharVector.class);
    }
  }

  @Override
  void fill(List<Shipment> items, VectorSchemaRoot root) {
    Columns to = new Columns(root);
    for (int row = 0; row < items.size(); row++) {
      Shipment item = items.get(row);
      to.id.setSafe(row, item.id);
      if (item.destination != null) {
        to.destination.setIndexDefined(row);
        to.port.setSafe(row, item.destination.port.getBytes(UTF_8));
        to.latitude.setSafe(row, item.destination.latitude);
      }
      int at = to.parcels.startNewValue(row);
      for (Parcel parcel : item.parcels) {
        to.parcel.setIndexDefined(at);
        to.barcode.setSafe(at, parcel.barcode.getBytes(UTF_8));
        to.grams.setSafe(at++, parcel.grams);
      }
      to.parcels.endValue(row, item.parcels.size());
      at = to.labels.startNewValue(row);
      for (Map.Entry<String, String> label : item.labels.entrySet()) {
        to.label.setIndexDefined(at);
        to.key.setSafe(at, label.getKey().getBytes(UTF_8));
        to.value.setSafe(at++, label.getValue().getBytes(UTF_8));
      }
      to.labels.endValue(row, item.labels.size());
    }
  }

  @Override
  List<Shipment> readByHand(VectorSchemaRoot root) {
    Columns from = new Columns(root);
    List<Shipment> items = new ArrayList<>(root.getRowCount());
    for (int row = 0; row < root.getRowCount(); row++) {
      List<Parcel> parcels = new ArrayList<>();
      for (int at = from.parcels.getElementStartIndex(row),
              end = from.parcels.getElementEndIndex(row);
          at < end;
          at++) {
        parcels.add(new Parcel(new String(from.barcode.get(at), UTF_8), from.grams.get(at)));
      }
      Map<String, String> labels = new HashMap<>();
      for (int at = from.labels.getElementStartIndex(row),
              end = from.labels.getElementEndIndex(row);
          at < end;
          at++) {
        labels.put(new String(from.key.get(at), UTF_8), new String(from.value.get(at), UTF_8));
      }
      Stop destination =
          from.destination.isNull(row)
              ? null
              : new Stop(new String(from.port.get(row), UTF_8), from.latitude.get(row));
      items.add(new Shipment(from.id.get(row), destination, parcels, labels));
    }
    return items;
  }
}
