package io.arrowbic.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/**
 * Appends little-endian values to one buffer. They gather in a small heap array, which is copied to
 * Arrow's memory in bulk. For one thread.
 */
public final class BufferWriter {

  private static final VarHandle INT = view(int[].class);
  private static final VarHandle FLOAT = view(float[].class);
  private static final VarHandle LONG = view(long[].class);

  private final Buffers owner;
  private final int stageLimit;
  private byte[] stage = new byte[Buffers.MIN_STAGE_BYTES];
  private int staged;
  private @Nullable ArrowBuf buffer;
  private long flushed;
  private long lastSize;

  BufferWriter(Buffers owner) {
    this.owner = owner;
    this.stageLimit = owner.stageBytes();
  }

  private static VarHandle view(Class<?> arrayClass) {
    return MethodHandles.byteArrayViewVarHandle(arrayClass, ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the number of bytes written to the current chunk's buffer. */
  public long size() {
    return flushed + staged;
  }

  /**
   * Says that the current chunk's buffer will have about so many bytes, so that it need not grow.
   */
  public void expect(long bytes) {
    lastSize = bytes;
  }

  /** Appends one byte. */
  public void putByte(int value) {
    int at = claim(1);
    stage[at] = (byte) value;
  }

  /** Appends four bytes. */
  public void putInt(int value) {
    int at = claim(4);
    INT.set(stage, at, value);
  }

  /** Appends eight bytes. */
  public void putLong(long value) {
    int at = claim(8);
    LONG.set(stage, at, value);
  }

  /** Appends the low {@code width} bytes of {@code value}, for a width of at most 8. */
  public void putInteger(long value, int width) {
    int at = claim(8);
    LONG.set(stage, at, value);
    staged = at + width;
  }

  /** Appends {@code length} bytes of {@code source}, from {@code offset}. */
  public void putBytes(byte[] source, int offset, int length) {
    // Past this size, a second copy costs more than a call of its own.
    if (length <= stageLimit / 4) {
      int at = claim(length);
      System.arraycopy(source, offset, stage, at, length);
    } else {
      reserve(length).setBytes(flushed, source, offset, length);
      advance(length);
    }
  }

  /** Appends {@code length} bytes of {@code source}, from byte {@code offset}. */
  public void putBytes(ArrowBuf source, long offset, long length) {
    if (length <= stageLimit) {
      int at = claim((int) length);
      source.getBytes(offset, stage, at, (int) length);
    } else {
      reserve(length).setBytes(flushed, source, offset, length);
      advance(length);
    }
  }

  /** Appends {@code length} zero bytes. */
  public void putZeros(long length) {
    if (length <= stageLimit) {
      int at = claim((int) length);
      Arrays.fill(stage, at, at + (int) length, (byte) 0);
    } else {
      reserve(length).setZero(flushed, length);
      advance(length);
    }
  }

  /** Appends the first {@code count} ints of {@code values}, each with {@code base} added. */
  public void putInts(int[] values, int count, int base) {
    for (int done = 0, step = stageLimit / Integer.BYTES; done < count; done += step) {
      int some = Math.min(step, count - done);
      int at = claim(some * Integer.BYTES);
      for (int i = 0; i < some; i++) {
        INT.set(stage, at + i * Integer.BYTES, values[done + i] + base);
      }
    }
  }

  /** Appends the low {@code width} bytes of each of the first {@code count} values. */
  public void putIntegers(long[] values, int count, int width) {
    for (int done = 0, step = stageLimit / width; done < count; done += step) {
      int some = Math.min(step, count - done);
      int at = claim(some * width);
      byte[] bytes = stage;
      if (width == Long.BYTES) {
        ByteBuffer.wrap(bytes, at, some * width)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer()
            .put(values, done, some);
      } else if (width == Integer.BYTES) {
        for (int i = 0; i < some; i++) {
          INT.set(bytes, at + i * Integer.BYTES, (int) values[done + i]);
        }
      } else {
        for (int i = 0; i < some * width; i++) {
          bytes[at + i] = (byte) (values[done + i / width] >> (8 * (i % width)));
        }
      }
    }
  }

  /** Appends floats. */
  public void putFloats(float[] values) {
    for (int done = 0, step = stageLimit / Float.BYTES; done < values.length; done += step) {
      int some = Math.min(step, values.length - done);
      int at = claim(some * Float.BYTES);
      for (int i = 0; i < some; i++) {
        FLOAT.set(stage, at + i * Float.BYTES, values[done + i]);
      }
    }
  }

  /** Returns where the next {@code length} bytes go in the stage, which it may replace. */
  private int claim(int length) {
    if (staged > stage.length - length) {
      makeRoom(length);
    }
    int at = staged;
    staged = at + length;
    return at;
  }

  private void makeRoom(int length) {
    if (staged + length > stageLimit) {
      reserve(0);
    }
    if (staged + length > stage.length) {
      stage =
          Arrays.copyOf(stage, Math.min(stageLimit, Math.max(4 * stage.length, staged + length)));
    }
  }

  /** Empties the stage at the end of a chunk. */
  void flushLast() {
    if (buffer == null && staged <= Buffers.SMALL_BYTES) {
      buffer = owner.allocateSmall(staged);
    }
    reserve(0);
  }

  /** Empties the stage into the buffer, and returns the buffer with room for {@code extra}. */
  private ArrowBuf reserve(long extra) {
    long needed = size() + extra;
    ArrowBuf target = buffer;
    if (target == null || target.capacity() < needed) {
      // A chunk is usually about as large as the one before it.
      long capacity = target == null ? lastSize : 2 * target.capacity();
      ArrowBuf grown = owner.allocate(Math.max(needed, capacity));
      if (target != null) {
        grown.setBytes(0, target, 0, flushed);
        target.close();
      }
      target = grown;
      buffer = grown;
    }
    target.setBytes(flushed, stage, 0, staged);
    advance(staged);
    staged = 0;
    return target;
  }

  private void advance(long length) {
    flushed += length;
    owner.count(length);
  }

  /** Gives up the flushed buffer, and starts an empty one. */
  ArrowBuf detach() {
    ArrowBuf done = Objects.requireNonNull(buffer);
    // Pooled memory is not cleared, and other Arrow code may send a buffer with its padding.
    done.setZero(flushed, Math.min(done.capacity() - flushed, -flushed & 63));
    done.writerIndex(flushed);
    lastSize = flushed;
    buffer = null;
    flushed = 0;
    return done;
  }

  void discard() {
    if (buffer != null) {
      buffer.close();
      buffer = null;
    }
    flushed = 0;
    staged = 0;
  }
}
