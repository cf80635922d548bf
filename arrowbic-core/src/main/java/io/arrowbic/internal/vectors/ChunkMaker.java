package io.arrowbic.internal.vectors;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Pinned;
import io.arrowbic.internal.util.Printable;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;

/** Makes chunks over the buffers of vectors. It lends them until it is closed. */
final class ChunkMaker implements AutoCloseable {
  private final DictionaryProvider dictionaries;
  private final BufferAllocator allocator;
  private final List<ArrowBuf> buffers = new ArrayList<>();
  private final List<Chunk> chunks = new ArrayList<>();

  ChunkMaker(DictionaryProvider dictionaries, BufferAllocator allocator) {
    this.dictionaries = dictionaries;
    this.allocator = allocator;
  }

  static FieldVector values(Field encoded, DictionaryProvider dictionaries) {
    Dictionary dictionary = dictionaries.lookup(encoded.getDictionary().getId());
    if (dictionary == null) {
      throw Failures.of(
          "Column "
              + Printable.value(encoded.getName())
              + " is dictionary-encoded, and its dictionary was not given",
          "Pass the DictionaryProvider that came with the vectors to Interop.with.");
    }
    return dictionary.getVector();
  }

  Chunk chunk(FieldVector vector) {
    if (vector instanceof ExtensionTypeVector<?> extension) {
      return chunk(extension.getUnderlyingVector());
    }
    Field field = vector.getField();
    Shape shape = Shape.of(field);
    int length = vector.getValueCount();
    List<Chunk> children = vector.getChildrenFromFields().stream().map(this::chunk).toList();
    Chunk dictionary = field.getDictionary() == null ? null : chunk(values(field, dictionaries));

    List<ArrowBuf> own = vector.getFieldBuffers();
    boolean hasValidity = shape.hasBitmap();
    int nulls = hasValidity ? vector.getNullCount() : shape == Shape.NULL ? length : 0;
    ArrowBuf validity =
        hasValidity && nulls > 0 ? hold(SharedBuffers.share(own.get(0), allocator)) : null;
    List<ArrowBuf> data = new ArrayList<>();
    boolean hasOffsets = shape == Shape.BYTES || shape == Shape.LIST;
    for (ArrowBuf buffer : own.subList(hasValidity ? 1 : 0, own.size())) {
      // A vector of no rows may have no first offset.
      int offsetWidth = hasOffsets && length == 0 && data.isEmpty() ? Shape.width(field) : 0;
      data.add(
          offsetWidth == 0
              ? hold(SharedBuffers.share(buffer, allocator))
              : hold(Pinned.allocating(() -> allocator.buffer(offsetWidth)))
                  .writerIndex(offsetWidth)
                  .setZero(0, offsetWidth));
    }

    buffers.clear();
    children.forEach(Chunk::retain);
    Chunk chunk =
        new Chunk(
            length,
            nulls,
            validity,
            data,
            children,
            dictionary == null ? null : dictionary.retain());
    chunks.add(chunk);
    return chunk;
  }

  private ArrowBuf hold(ArrowBuf buffer) {
    buffers.add(buffer);
    return buffer;
  }

  @Override
  public void close() {
    buffers.forEach(ArrowBuf::close);
    chunks.forEach(Chunk::close);
  }
}
