package io.arrowbic.codec;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one column, as the buffers that Arrow's columnar format lays down for its type.
 *
 * <p>A chunk is immutable and thread-safe, and starts at position 0 of its buffers. The {@code
 * Field} that says what the buffers mean travels beside it. Each buffer's {@code writerIndex} is
 * its size in bytes.
 *
 * <p>Chunks are reference-counted: whoever makes or retains one closes it once. Accessors lend
 * their results, which live as long as the chunk does.
 */
public final class Chunk implements AutoCloseable {
  private final int length;
  private final int nullCount;
  private final @Nullable ArrowBuf validity;
  private final List<ArrowBuf> buffers;
  private final List<Chunk> children;
  private final @Nullable Chunk dictionary;
  private final AtomicInteger references = new AtomicInteger(1);

  /**
   * Makes a chunk, which takes over one reference to each buffer and chunk given.
   *
   * @param nullCount the number of zero bits in {@code validity}; the length, for the null type
   * @param validity the validity bitmap; absent if no row is null, or if the type has none
   * @param buffers the buffers that follow the bitmap in the format, such as offsets and data
   * @param children a chunk for each child field; none if the column is dictionary-encoded
   * @param dictionary the values that a dictionary-encoded column's indices point to
   */
  public Chunk(
      int length,
      int nullCount,
      @Nullable ArrowBuf validity,
      List<ArrowBuf> buffers,
      List<Chunk> children,
      @Nullable Chunk dictionary) {
    this.length = length;
    this.nullCount = nullCount;
    this.validity = validity;
    this.buffers = List.copyOf(buffers);
    this.children = List.copyOf(children);
    this.dictionary = dictionary;
  }

  /**
   * Makes a struct chunk with no null rows, which is also the form of a record batch. It takes over
   * the references to the children.
   */
  public static Chunk struct(int length, List<Chunk> children) {
    return new Chunk(length, 0, null, List.of(), children, null);
  }

  /** Returns the number of rows. */
  public int length() {
    return length;
  }

  /** Returns the number of rows that this level marks as null. */
  public int nullCount() {
    return nullCount;
  }

  /** Returns the validity bitmap, if there is one. */
  public @Nullable ArrowBuf validity() {
    return validity;
  }

  /** Returns the buffers that follow the validity bitmap in the format. */
  public List<ArrowBuf> buffers() {
    return buffers;
  }

  /** Returns a chunk for each child field. */
  public List<Chunk> children() {
    return children;
  }

  /** Returns the values of a dictionary-encoded column. */
  public @Nullable Chunk dictionary() {
    return dictionary;
  }

  /** Returns the size of all buffers in bytes, those of children and dictionary included. */
  public long byteSize() {
    long size = validity == null ? 0 : validity.writerIndex();
    for (ArrowBuf buffer : buffers) {
      size += buffer.writerIndex();
    }
    for (Chunk child : children) {
      size += child.byteSize();
    }
    return dictionary == null ? size : size + dictionary.byteSize();
  }

  /**
   * Returns a chunk, which the caller closes, that shares this one's data under another validity
   * bitmap. It takes over the reference to that bitmap, whose zero bits {@code nullCount} counts.
   */
  public Chunk withValidity(int nullCount, @Nullable ArrowBuf validity) {
    buffers.forEach(Chunk::retain);
    children.forEach(Chunk::retain);
    return new Chunk(
        length,
        nullCount,
        validity,
        buffers,
        children,
        dictionary == null ? null : dictionary.retain());
  }

  /**
   * Returns a chunk, which the caller closes, that shares this one's own buffers over other
   * children. It takes over the references to those.
   */
  public Chunk withChildren(List<Chunk> children) {
    return over(children, null);
  }

  /**
   * Returns a chunk, which the caller closes, that shares this one's indices into another
   * dictionary. It takes over the reference to that.
   */
  public Chunk withDictionary(Chunk dictionary) {
    return over(List.of(), dictionary);
  }

  private Chunk over(List<Chunk> children, @Nullable Chunk dictionary) {
    buffers.forEach(Chunk::retain);
    if (validity != null) {
      retain(validity);
    }
    return new Chunk(length, nullCount, validity, buffers, children, dictionary);
  }

  /**
   * Adds a reference, which the caller closes, and returns this chunk.
   *
   * @throws IllegalStateException if the last reference is gone
   */
  public Chunk retain() {
    if (count(1) == 0) {
      throw new IllegalStateException("The data is closed");
    }
    return this;
  }

  /** Changes the number of references unless there are none, and returns what it was. */
  private int count(int change) {
    int held = references.get();
    while (held > 0 && !references.compareAndSet(held, held + change)) {
      held = references.get();
    }
    return held;
  }

  private static void retain(ArrowBuf buffer) {
    buffer.getReferenceManager().retain();
  }

  /**
   * Drops one reference. The last one frees the buffers.
   *
   * @throws IllegalStateException if there is none left
   */
  @Override
  public void close() {
    int held = count(-1);
    if (held == 0) {
      throw new IllegalStateException("The chunk was closed more often than it was retained");
    }
    if (held == 1) {
      if (validity != null) {
        validity.close();
      }
      for (int i = 0; i < buffers.size(); i++) {
        buffers.get(i).close();
      }
      for (int i = 0; i < children.size(); i++) {
        children.get(i).close();
      }
      if (dictionary != null) {
        dictionary.close();
      }
    }
  }
}
