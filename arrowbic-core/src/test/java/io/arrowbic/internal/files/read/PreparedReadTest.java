package io.arrowbic.internal.files.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.ipc.SchemaCodec;
import io.arrowbic.internal.util.Facades;
import io.arrowbic.io.Limits;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.ipc.Ipc;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.ItemType;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class PreparedReadTest extends AllocatorTest {
  record Trade(long id, String symbol) {}

  record Id(long id) {}

  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  private final Schema schema = arrowbic.schema(Trade.class);

  private static PreparedRead prepared(Arrowbic arrowbic, Class<?> type, Schema schema) {
    Binder binder = Facades.open(arrowbic);
    return PreparedRead.of(binder, new ReadPlan.Request(ItemType.of(type), List.of()), schema);
  }

  private Schema copy(String run) {
    Map<String, String> metadata = new HashMap<>(schema.getCustomMetadata());
    metadata.put("run", run);
    return SchemaCodec.decode(
        SchemaCodec.encode(new Schema(schema.getFields(), metadata)), Limits.DEFAULTS);
  }

  @Test
  void filesWithEqualColumnsShareOnePlanWhateverTheirMetadata() {
    PreparedRead first = prepared(arrowbic, Id.class, copy("1"));
    Field item = first.layout().item();
    ReadPlan<?> plan = first.plan(item);
    var projection = first.projection(List.of(plan.wanted()));
    System.gc();
    assertThat(prepared(arrowbic, Id.class, copy("2"))).isSameAs(first);
    assertThat(first.plan(item)).isSameAs(plan);
    assertThat(first.projection(List.of(plan.wanted()))).isSameAs(projection);
    assertThat(projection.children()).containsOnlyKeys(0);
  }

  @Test
  void eachClassAndInstanceHasItsOwn() {
    PreparedRead first = prepared(arrowbic, Trade.class, schema);
    assertThat(prepared(arrowbic, Id.class, schema)).isNotSameAs(first);
    assertThat(prepared(Arrowbic.builder().allocator(allocator).build(), Trade.class, schema))
        .isNotSameAs(first);
  }

  @Test
  void readsOfOneMessageKeepTheirColumnsApart() {
    Ipc ipc = Ipc.of(arrowbic);
    try (var trades = arrowbic.array(List.of(new Trade(1, "a")))) {
      byte[] bytes = ipc.toBytes(trades);
      for (String column : List.of("id", "symbol", "id")) {
        try (var read = ipc.with(ReadOptions.DEFAULTS.withColumns(column)).fromBytes(bytes)) {
          assertThat(Fields.childNames(read.field())).containsExactly(column);
        }
        assertThatThrownBy(
                () -> ipc.with(ReadOptions.DEFAULTS.withColumns(column, "price")).fromBytes(bytes))
            .isInstanceOf(ArrowbicException.class)
            .hasMessageContaining("price");
      }
    }
  }

  @Test
  void onlySoManyPlansAreKept() throws InterruptedException {
    WeakReference<PreparedRead> first = new WeakReference<>(prepared(arrowbic, Id.class, schema));
    for (int i = 0; i < 1000; i++) {
      prepared(
          arrowbic, Id.class, new Schema(List.of(Fields.nullable("c" + i, new ArrowType.Utf8()))));
    }
    assertCollected(first);
  }

  @Test
  void aPlanKeepsNeitherItsFilesMetadataNorADroppedInstance() throws InterruptedException {
    assertCollected(schemaOfAPlan());
    assertCollected(
        new WeakReference<>(
            prepared(Arrowbic.builder().allocator(allocator).build(), Trade.class, schema)));
  }

  private WeakReference<Schema> schemaOfAPlan() {
    Schema stored = copy("1");
    prepared(arrowbic, Trade.class, stored);
    return new WeakReference<>(stored);
  }

  private static void assertCollected(WeakReference<?> reference) throws InterruptedException {
    for (int round = 0; round < 50 && reference.get() != null; round++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(reference.get()).isNull();
  }
}
