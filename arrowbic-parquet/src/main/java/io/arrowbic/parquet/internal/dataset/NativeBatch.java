package io.arrowbic.parquet.internal.dataset;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ChunkValidator;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.util.MemoryUtil;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * A batch that Dataset has put in a structure of Arrow's C interface, as chunks. Arrow Java's
 * importer goes through two sets of vectors, which costs more than a small batch takes to decode.
 */
final class NativeBatch {
  // Where the members of a struct ArrowArray lie.
  private static final int LENGTH = 0;
  private static final int NULL_COUNT = 8;
  private static final int OFFSET = 16;
  private static final int BUFFER_COUNT = 24;
  private static final int CHILD_COUNT = 32;
  private static final int BUFFERS = 40;
  private static final int CHILDREN = 48;
  private static final int DICTIONARY = 56;

  /** One level. The first of the buffers is the bitmap. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Level(
      int length,
      long nulls,
      long[] addresses,
      long[] sizes,
      List<Level> children,
      @Nullable Level dictionary) {}

  private long bytes;

  private NativeBatch() {}

  /** Takes over a filled structure, also if it fails. The caller closes the chunk. */
  static Chunk take(ArrowArray array, Field form, BufferAllocator allocator) {
    AtomicBoolean released = new AtomicBoolean();
    Runnable release =
        () -> {
          if (!released.getAndSet(true)) {
            try (array) {
              array.release();
            }
          }
        };
    try {
      NativeBatch batch = new NativeBatch();
      Level root = batch.level(form, array.memoryAddress());
      // The buffers are freed together, so they count as one allocation.
      try (ArrowBuf all =
          allocator.wrapForeignAllocation(
              new ForeignAllocation(batch.bytes, array.memoryAddress()) {
                @Override
                protected void release0() {
                  release.run();
                }
              })) {
        return chunk(root, all.getReferenceManager());
      }
    } catch (RuntimeException | Error e) {
      release.run();
      throw e;
    }
  }

  private Level level(Field field, long array) {
    Shape shape = Shape.of(field);
    int length = Math.toIntExact(MemoryUtil.getLong(array + LENGTH));
    long dictionary = MemoryUtil.getLong(array + DICTIONARY);
    long[] addresses = new long[1 + BufferSizes.count(field)];
    List<Field> fields = field.getChildren();
    if (MemoryUtil.getLong(array + OFFSET) != 0
        || MemoryUtil.getLong(array + BUFFER_COUNT) != addresses.length
        || MemoryUtil.getLong(array + CHILD_COUNT) != fields.size()
        || (dictionary != 0) != (shape == Shape.DICTIONARY)) {
      throw new IllegalStateException("Arrow Dataset gave a column in another layout");
    }
    long[] sizes = new long[addresses.length];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = element(array + BUFFERS, i);
      long size = i == 0 ? BufferSizes.bitmap(length) : BufferSizes.of(field, i - 1, length);
      sizes[i] =
          addresses[i] == 0 ? 0 : size >= 0 ? size : MemoryUtil.getInt(addresses[1] + 4L * length);
      bytes += sizes[i];
    }
    List<Level> children = new ArrayList<>(fields.size());
    for (Field child : fields) {
      children.add(level(child, element(array + CHILDREN, children.size())));
    }
    return new Level(
        length,
        MemoryUtil.getLong(array + NULL_COUNT),
        addresses,
        sizes,
        children,
        dictionary == 0 ? null : level(Layouts.values(field), dictionary));
  }

  private static long element(long pointer, int index) {
    return MemoryUtil.getLong(MemoryUtil.getLong(pointer) + (long) Long.BYTES * index);
  }

  private static Chunk chunk(Level level, ReferenceManager owner) {
    ArrowBuf validity =
        level.addresses[0] == 0 || level.nulls == 0 ? null : buffer(level, 0, owner);
    List<ArrowBuf> buffers = new ArrayList<>(2);
    for (int i = 1; i < level.addresses.length; i++) {
      buffers.add(buffer(level, i, owner));
    }
    List<Chunk> children = new ArrayList<>(level.children.size());
    for (Level child : level.children) {
      children.add(chunk(child, owner));
    }
    int nulls =
        validity == null
            ? 0
            : level.nulls > 0
                ? (int) level.nulls
                : ChunkValidator.countNulls(validity, level.length);
    return new Chunk(
        level.length,
        nulls,
        validity,
        buffers,
        children,
        level.dictionary == null ? null : chunk(level.dictionary, owner));
  }

  private static ArrowBuf buffer(Level level, int index, ReferenceManager owner) {
    owner.retain();
    return new ArrowBuf(owner, null, level.sizes[index], level.addresses[index])
        .writerIndex(level.sizes[index]);
  }
}
