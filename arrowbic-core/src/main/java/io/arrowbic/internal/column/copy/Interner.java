package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.chunk.ChunkView;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Numbers the distinct values of a dictionary that is being built, in the order they come. */
public final class Interner {
  private static final int KEY_OVERHEAD = 96;

  private final Map<String, Integer> indices = new HashMap<>();
  private long keyBytesLeft;
  private int size;

  public Interner() {
    this(Long.MAX_VALUE);
  }

  /** Past this much heap it forgets new values, which may then get several numbers. */
  public Interner(long maxKeyBytes) {
    this.keyBytesLeft = maxKeyBytes;
  }

  /** How many values the indices of a dictionary-encoded Field reach. */
  public static long capacity(Field encoded) {
    ArrowType.Int type = encoded.getDictionary().getIndexType();
    return 1L << Math.min(31, type.getBitWidth() - (type.getIsSigned() ? 1 : 0));
  }

  public int size() {
    return size;
  }

  /** The number of a value. For a new one, that is the {@link #size} before the call. */
  public int intern(ChunkView view, int row) {
    String key = ValueKey.of(view, row);
    Integer known = indices.get(key);
    return known != null ? known : add(key);
  }

  /** Gives a value the next number, even if it has one. */
  public void append(ChunkView view, int row) {
    add(ValueKey.of(view, row));
  }

  /** The number of a text or binary value, or -1. */
  public int find(byte[] value) {
    return indices.getOrDefault(ValueKey.of(value), -1);
  }

  private int add(String key) {
    if (keyBytesLeft > 0 && indices.putIfAbsent(key, size) == null) {
      keyBytesLeft -= key.length() + KEY_OVERHEAD;
    }
    return size++;
  }
}
