package io.arrowbic.internal.bytes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A file with local copies of some of its ranges. Any other byte is still read from the file. */
final class FetchedBytes implements FileBytes {
  private final FileBytes file;
  private final NavigableMap<Long, Copy> copies = new TreeMap<>();
  private final @Nullable Spool spool;

  private record Copy(long end, long offset) {}

  /** The spool holds the ranges one after another, and is closed with this. */
  FetchedBytes(FileBytes file, List<Range> ranges, @Nullable Spool spool) {
    this.file = file;
    this.spool = spool;
    long offset = 0;
    for (Range range : ranges) {
      copies.put(range.start(), new Copy(range.end(), offset));
      offset += range.length();
    }
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int read(ByteBuffer target, long position) throws IOException {
    Map.Entry<Long, Copy> copy = copies.floorEntry(position);
    if (spool == null || copy == null || position >= copy.getValue().end) {
      return file.read(target, position);
    }
    int limit = target.limit();
    target.limit(
        target.position() + (int) Math.min(target.remaining(), copy.getValue().end - position));
    try {
      return spool.read(target, copy.getValue().offset + position - copy.getKey());
    } finally {
      target.limit(limit);
    }
  }

  @Override
  public void close() {
    if (spool != null) {
      spool.close();
    }
  }
}
