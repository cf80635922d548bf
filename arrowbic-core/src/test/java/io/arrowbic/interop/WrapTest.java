package io.arrowbic.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.Arrowbic;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.error.MappingException;
import io.arrowbic.io.ItemReader;
import io.arrowbic.testing.AllocatorTest;
import io.arrowbic.value.TypeRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class WrapTest extends AllocatorTest {
  record Row(int id, String name) {}

  record Tagged(List<Integer> tags) {}

  private static final Schema ROWS =
      new Schema(
          List.of(
              Field.nullable("id", new ArrowType.Int(32, true)),
              Field.nullable("name", ArrowType.Utf8.INSTANCE)));

  private final Arrowbic arrowbic = Arrowbic.builder().allocator(allocator).build();
  private final Interop interop = Interop.of(arrowbic);

  private static void fill(VectorSchemaRoot root, Row... rows) {
    for (int i = 0; i < rows.length; i++) {
      ((IntVector) root.getVector(0)).setSafe(i, rows[i].id());
      ((VarCharVector) root.getVector(1)).setSafe(i, rows[i].name().getBytes(UTF_8));
    }
    root.setRowCount(rows.length);
  }

  @Test
  void anArraySharesItsRootsMemoryAndOutlivesIt() {
    VectorSchemaRoot root = VectorSchemaRoot.create(ROWS, allocator);
    fill(root, new Row(1, "a"), new Row(2, "b"));
    long before = allocator.getAllocatedMemory();
    try (ArrowbicArray<Row> array = arrowbic.wrap(root, Row.class)) {
      assertThat(allocator.getAllocatedMemory()).isEqualTo(before);

      root.allocateNew();
      fill(root, new Row(8, "x"), new Row(9, "y"));
      assertThat(array).containsExactly(new Row(1, "a"), new Row(2, "b"));
      root.close();
      assertThat(array).containsExactly(new Row(1, "a"), new Row(2, "b"));
    }
  }

  @Test
  void aRootMayComeFromAnotherAllocatorAndNeedsNoClass() {
    try (BufferAllocator other = new RootAllocator();
        VectorSchemaRoot root = VectorSchemaRoot.create(ROWS, other)) {
      try (ArrowbicArray<Object> empty = arrowbic.wrap(root)) {
        assertThat(empty).isEmpty();
      }
      fill(root, new Row(1, "a"));
      try (ArrowbicArray<Object> array = arrowbic.wrap(root)) {
        assertThat(array.get(0)).isInstanceOf(Record.class).asString().endsWith("[id=1, name=a]");
      }
    }
  }

  @Test
  void aChildThatAWriterAddedLaterIsRead() {
    ListVector tags = ListVector.empty("tags", allocator);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(tags)) {
      UnionListWriter writer = tags.getWriter();
      writer.startList();
      writer.writeInt(7);
      writer.endList();
      root.setRowCount(2);
      try (ArrowbicArray<Tagged> rows = arrowbic.wrap(root, Tagged.class);
          ArrowbicArray<List<Long>> lists = interop.wrap(tags, new TypeRef<List<Long>>() {})) {
        assertThat(rows).containsExactly(new Tagged(List.of(7)), new Tagged(null));
        assertThat(lists).containsExactly(List.of(7L), null);
        assertThat(lists.field().getChildren().get(0).getName()).isEqualTo("item");
      }
    }
  }

  @Test
  void anEncodedVectorNeedsItsDictionary() {
    DictionaryEncoding encoding = new DictionaryEncoding(3, false, null);
    try (VarCharVector words = new VarCharVector("words", allocator);
        IntVector indices =
            new IntVector("w", new FieldType(true, encoding.getIndexType(), encoding), allocator)) {
      words.setSafe(0, "a".getBytes(UTF_8));
      words.setSafe(1, "b".getBytes(UTF_8));
      words.setValueCount(2);
      indices.setSafe(0, 1);
      indices.setValueCount(2);

      assertThatThrownBy(() -> interop.wrap(indices, String.class))
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContainingAll("\"w\"", "Interop.with");
      Interop encoded = interop.with(new MapDictionaryProvider(new Dictionary(words, encoding)));
      try (ArrowbicArray<String> array = encoded.wrap(indices, String.class)) {
        assertThat(array).containsExactly("b", null);
      }
    }
  }

  @Test
  void aBadRootIsRefusedByColumn() {
    try (VectorSchemaRoot root = VectorSchemaRoot.create(ROWS, allocator)) {
      fill(root, new Row(1, "a"), new Row(2, "b"));
      assertThatThrownBy(() -> arrowbic.wrap(root, Tagged.class))
          .isInstanceOf(MappingException.class)
          .hasMessageContaining("tags");

      root.getVector(1).getOffsetBuffer().setInt(4, 99);
      assertThatThrownBy(() -> arrowbic.wrap(root, Row.class))
          .hasMessageContaining("Column \"name\" is damaged");

      root.getVector(0).setValueCount(3);
      assertThatThrownBy(() -> arrowbic.wrap(root, Row.class))
          .hasMessageContainingAll("2 rows", "\"id\" has 3", "setRowCount");
    }
  }

  @Test
  void batchesSurviveAReaderThatRefillsItsRootInPlace() throws IOException {
    List<ArrowbicArray<Row>> batches = new ArrayList<>();
    try (ArrowReader source = new Counting(allocator);
        ItemReader<Row> reader = interop.reader(source, Row.class)) {
      reader.batches().forEach(batches::add);
    }
    assertThat(batches.stream().flatMap(ArrowbicArray::stream))
        .containsExactly(new Row(0, "n0"), new Row(1, "n1"), new Row(2, "n2"));
    batches.forEach(ArrowbicArray::close);
  }

  @Test
  void aFailingReaderIsNoShortResult() throws IOException {
    try (ArrowReader source =
            new Counting(allocator) {
              @Override
              public boolean loadNextBatch() throws IOException {
                if (!super.loadNextBatch()) {
                  throw new IOException("connection lost");
                }
                return true;
              }
            };
        ItemReader<Row> reader = interop.reader(source, Row.class)) {
      assertThatThrownBy(() -> reader.stream().toList())
          .isInstanceOf(ArrowbicException.class)
          .hasMessageContainingAll("the ArrowReader", "connection lost");
    }
  }

  private static class Counting extends ArrowReader {
    private int next;

    Counting(BufferAllocator allocator) {
      super(allocator);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
      fill(getVectorSchemaRoot(), new Row(next, "n" + next));
      return next++ < 3;
    }

    @Override
    public long bytesRead() {
      return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected Schema readSchema() {
      return ROWS;
    }
  }
}
