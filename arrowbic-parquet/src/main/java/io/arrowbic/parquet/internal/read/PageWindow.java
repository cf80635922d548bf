package io.arrowbic.parquet.internal.read;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bytes.Spool;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Slice;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.BoundedCache;
import io.arrowbic.internal.util.ExitGuard;
import io.arrowbic.parquet.internal.dataset.Dataset;
import io.arrowbic.parquet.internal.dataset.DatasetReader;
import io.arrowbic.parquet.internal.dataset.ScratchFile;
import io.arrowbic.parquet.internal.schema.ColumnNode;
import io.arrowbic.parquet.internal.schema.EmbeddedSchema;
import io.arrowbic.parquet.internal.schema.LeafColumn;
import io.arrowbic.parquet.internal.schema.ParquetFailures;
import io.arrowbic.parquet.internal.schema.SchemaElements;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * Decodes chosen pages of some files. They are copied, with their checksums verified, into a
 * temporary file that has a raw schema, and Dataset reads that.
 *
 * <p>Given the real file, Dataset would hold all of it in memory, verify nothing, and trust the
 * footer. This way it sees only bytes that were checked, whatever happens to the original.
 *
 * @param createdBy the files' writer; Dataset works around the faults of some, which it knows by
 *     name
 */
record PageWindow(@Nullable String createdBy, BufferAllocator allocator) {
  private static final int MAX_KNOWN_LEAVES = 256;
  private static final BoundedCache<Field, Form> KNOWN = new BoundedCache<>(64);

  /** What the temporary files of one form share. */
  private record Form(
      Field field,
      List<SchemaElement> elements,
      @Nullable List<KeyValue> pairs,
      DatasetReader reader) {}

  /** The rows of the sets, as chunks of their {@link PageSet#form}, which they must share. */
  ColumnData read(ColumnNode root, List<PageSet> sets) {
    Dataset.load();
    Form form = form(root, sets.get(0));
    try {
      Path copy =
          ExitGuard.call(
              () ->
                  ExitGuard.temporary(
                      Files.createTempFile(Spool.temporaryDirectory(), ".arrowbic-", ".tmp")));
      try {
        // This may be the caller's thread, whose interrupt would close a channel.
        try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
          PageCopier.write(
              sets,
              new FileMetaData()
                  .setVersion(1)
                  .setSchema(form.elements)
                  .setKey_value_metadata(form.pairs)
                  .setCreated_by(createdBy),
              out);
        }
        return decode(root, sets, form, copy);
      } finally {
        ScratchFile.discard(copy);
      }
    } catch (IOException e) {
      throw Spool.unwritable(Spool.temporaryDirectory(), e);
    }
  }

  /** The same for some of the leaves, by position. */
  ColumnData readOnly(IntPredicate leaves, ColumnNode root, List<PageSet> sets) {
    return read(root.only(leaves), sets.stream().map(set -> set.only(leaves)).toList());
  }

  private static Form form(ColumnNode root, PageSet set) {
    Field field = set.form(root);
    Supplier<Form> maker =
        () ->
            new Form(
                field,
                SchemaElements.of(root.raw()),
                set.hasIndices()
                    ? EmbeddedSchema.pairs(new Schema(field.getChildren()), field.getChildren())
                    : null,
                new DatasetReader(field));
    return set.runs().size() > MAX_KNOWN_LEAVES ? maker.get() : KNOWN.get(field, maker);
  }

  private ColumnData decode(ColumnNode root, List<PageSet> sets, Form form, Path copy) {
    try (ColumnData.Builder chunks = new ColumnData.Builder()) {
      form.reader.read(
          copy,
          allocator,
          batch -> {
            try (batch) {
              checkIndices(form.field, batch);
              chunks.share(Slice.of(batch));
            }
          });
      return chunks.build(form.field);
    } catch (OutOfMemoryException e) {
      throw e;
    } catch (RuntimeException e) {
      List<LeafColumn> leaves = root.leaves();
      if (leaves.size() == 1) {
        throw ParquetFailures.undecodable(leaves.get(0), e);
      }
      // Dataset does not say which column is at fault, so each half is tried alone.
      readOnly(leaf -> leaf < leaves.size() / 2, root, sets).close();
      readOnly(leaf -> leaf >= leaves.size() / 2, root, sets).close();
      throw ParquetFailures.damaged("its columns do not agree (" + Failures.reason(e) + ")", e);
    }
  }

  /** Dataset checks an index only where it looks the value up. */
  private static void checkIndices(Field field, Chunk chunk) {
    if (field.getDictionary() != null) {
      try {
        ChunkValidator.checkColumn(field, chunk, 0);
      } catch (ArrowbicException e) {
        throw new IllegalArgumentException("an index lies outside its dictionary", e);
      }
    }
    for (int i = 0; i < chunk.children().size(); i++) {
      checkIndices(field.getChildren().get(i), chunk.children().get(i));
    }
  }
}
