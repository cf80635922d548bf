package io.arrowbic.parquet.internal.write;

import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.parquet.internal.pages.HybridRuns;
import io.arrowbic.parquet.internal.pages.Page;
import io.arrowbic.parquet.internal.schema.Categories;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one dictionary of a column chunk, which grows as the segments' own are merged into it. Once
 * it stops paying, the chunk's later pages are plain. For one thread at a time.
 */
final class ChunkDictionary {
  /** What other writers allow, and so what readers expect to hold for each column. */
  private static final int MAX_BYTES = 1 << 20;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = {};
  private int[] starts = {0};
  private int entries;

  /** Each slot has an entry's index plus one. The first segment needs none. */
  private int[] table = {};

  private int hashed;
  private long indexBytes;
  private long plainBytes;
  private boolean used;
  private boolean givenUp;

  /**
   * What becomes of a segment's indices.
   *
   * @param numbers the chunk's index for each of the segment's; null if they are the same
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Renumbering(int @Nullable [] numbers, int bits) {}

  /** Indices hardly compress, so a narrow win over plain values is lost again afterwards. */
  static boolean pays(long dictionaryAndIndexBytes, long plainBytes) {
    return dictionaryAndIndexBytes < 0.9 * plainBytes;
  }

  /** Whether any page refers to it. */
  boolean isUsed() {
    return used;
  }

  int size() {
    return starts[entries];
  }

  int entries() {
    return entries;
  }

  ByteBuffer page() {
    return ByteBuffer.wrap(bytes, 0, size());
  }

  void giveUp() {
    givenUp = true;
    table = new int[0];
  }

  /**
   * Takes in a segment's dictionary, or returns null if its pages are to be plain.
   *
   * @param categories the entries to start with, in their order
   * @param needed whether to keep indices even where they do not pay
   * @param room how many bytes it may grow by
   */
  @Nullable Renumbering merge(
      LoadedPages pages, @Nullable Categories categories, boolean needed, long room) {
    Page own = pages.run().dictionary();
    if (givenUp || own == null) {
      giveUp();
      return null;
    }
    boolean kept = needed || categories != null;
    long values = pages.indexedValues();
    plainBytes += values * own.storedBytes() / Math.max(1, own.entries());
    if (entries == 0 && !kept && (own.storedBytes() > room || !worthStarting(pages, own))) {
      giveUp();
      return null;
    }
    if (entries == 0 && categories != null) {
      ByteBuffer page = categories.page();
      byte[] known = new byte[page.limit()];
      page.get(0, known);
      adopt(known, Page.entryStarts(pages.run().leaf(), page, 0, categories.size()));
    }
    int before = entries;
    int[] numbers =
        entries == 0
            ? adopt(pages.bytes(), pages.entryStarts())
            : intern(pages.bytes(), pages.entryStarts());
    int bits = Math.max(1, HybridRuns.bits(Math.max(0, entries - 1)));
    indexBytes += numbers == null ? pages.indexBytes() : values * bits / 8;
    if (!kept
        && entries > before
        && before > 0
        && (size() > MAX_BYTES
            || size() - starts[before] > room
            || !pays(size() + indexBytes, plainBytes))) {
      entries = before;
      giveUp();
      return null;
    }
    used = true;
    // Dataset itself has gone over to plain pages, and no reader expects a way back.
    if (!pages.run().pages().stream().allMatch(Page::usesDictionary)) {
      giveUp();
    }
    return new Renumbering(numbers, bits);
  }

  /** A whole segment of nulls says nothing of the values that may follow. */
  private boolean worthStarting(LoadedPages pages, Page own) {
    return own.entries() == 0
        ? pages.run().values() >= Memory.CHUNK_ROWS / 2
        : pays(own.storedBytes() + pages.indexBytes(), plainBytes);
  }

  /** The first dictionary is taken as it is, so its indices stay. */
  private int @Nullable [] adopt(byte[] source, int[] from) {
    entries = from.length - 1;
    bytes = Arrays.copyOfRange(source, from[0], from[entries]);
    starts = IntStream.of(from).map(start -> start - from[0]).toArray();
    return null;
  }

  private int @Nullable [] intern(byte[] source, int[] from) {
    int[] numbers = new int[from.length - 1];
    index(entries + numbers.length);
    boolean same = true;
    for (int i = 0; i < numbers.length; i++) {
      int slot = slot(source, from[i], from[i + 1]);
      if (table[slot] == 0) {
        append(source, from[i], from[i + 1] - from[i]);
        table[slot] = entries;
        hashed = entries;
      }
      numbers[i] = table[slot] - 1;
      same &= numbers[i] == i;
    }
    return same ? null : numbers;
  }

  /** Has all entries in a table that is at most half full with so many. */
  private void index(int capacity) {
    if (table.length < 2 * capacity) {
      table = new int[Integer.highestOneBit(4 * capacity)];
      hashed = 0;
    }
    for (; hashed < entries; hashed++) {
      table[slot(bytes, starts[hashed], starts[hashed + 1])] = hashed + 1;
    }
  }

  /** The slot that has a value, or else the free one for it. */
  private int slot(byte[] source, int from, int to) {
    long hash = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ (long) WORD.get(source, at)) * 0x9e37_79b9_7f4a_7c15L, 29);
    }
    for (; at < to; at++) {
      hash = Long.rotateLeft(hash, 8) ^ source[at];
    }
    int mask = table.length - 1;
    int slot = (int) ((hash * 0xbf58_476d_1ce4_e5b9L) >>> 32) & mask;
    while (table[slot] != 0
        && !Arrays.equals(bytes, starts[table[slot] - 1], starts[table[slot]], source, from, to)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void append(byte[] source, int from, int length) {
    int end = size() + length;
    if (bytes.length < end) {
      bytes = Arrays.copyOf(bytes, end + end / 2);
    }
    if (starts.length < entries + 2) {
      starts = Arrays.copyOf(starts, 2 * entries + 2);
    }
    System.arraycopy(source, from, bytes, size(), length);
    starts[++entries] = end;
  }
}
