package io.arrowbic.internal.bytes;

import java.io.EOFException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A file of another file system. Each read there may be a request, so this makes few large ones.
 */
public final class RemoteBytes implements FileBytes {
  /** Most footers fit in this, and so take one request. */
  private static final int TAIL_BYTES = 64 << 10;

  /** A gap of this size is cheaper to fetch than another request is. */
  private static final int MAX_GAP = 64 << 10;

  private static final int PIECE_BYTES = 8 << 20;

  private final Deque<Path> paths;
  private final long size;
  private final Tail shared;
  private byte[] tail;
  private @Nullable SeekableByteChannel channel;
  private final AtomicLong requests = new AtomicLong();
  // On Java 21 a monitor would hold a virtual thread's carrier for the whole of a request.
  private final ReentrantLock lock = new ReentrantLock();
  private boolean closed;

  /** The last bytes of one version of a file, cached between openings while memory allows. */
  public static final class Tail {
    private SoftReference<byte[]> bytes = new SoftReference<>(new byte[0]);
  }

  /** The file is at the first of the paths, and may move to the next at any time. */
  public RemoteBytes(List<Path> paths, long size, Tail shared) {
    this.paths = new ArrayDeque<>(paths);
    this.size = size;
    this.shared = shared;
    this.tail = Objects.requireNonNullElse(shared.bytes.get(), new byte[0]);
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  /** How often bytes have been taken from the store. */
  public long requests() {
    return requests.get();
  }

  @Override
  public int read(ByteBuffer target, long position) throws IOException {
    lock.lock();
    try {
      if (position >= size) {
        return -1;
      } else if (position >= size - TAIL_BYTES) {
        keepTail(Math.max(0, size - TAIL_BYTES));
      }
      long tailStart = size - tail.length;
      int count =
          (int) Math.min(target.remaining(), (position < tailStart ? tailStart : size) - position);
      if (position >= tailStart) {
        target.put(tail, (int) (position - tailStart), count);
      } else {
        download(target.slice(target.position(), count), position);
        target.position(target.position() + count);
      }
      return count;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void keepTail(long start) throws IOException {
    lock.lock();
    try {
      if (size - start > tail.length) {
        byte[] longer = new byte[Math.toIntExact(size - start)];
        int more = longer.length - tail.length;
        download(ByteBuffer.wrap(longer, 0, more), start);
        System.arraycopy(tail, 0, longer, more, tail.length);
        tail = longer;
        shared.bytes = new SoftReference<>(longer);
      }
    } finally {
      lock.unlock();
    }
  }

  @Override
  public FileBytes fetch(List<Range> ranges) throws IOException {
    lock.lock();
    try {
      List<Range> merged = merged(ranges, size - tail.length);
      Spool spool = new Spool(Spool.temporaryDirectory(), PIECE_BYTES);
      try {
        long longest = merged.stream().mapToLong(Range::length).max().orElse(0);
        ByteBuffer piece = ByteBuffer.allocate((int) Math.min(PIECE_BYTES, longest));
        for (Range range : merged) {
          for (long at = range.start(); at < range.end(); at += piece.limit()) {
            download(piece.clear().limit((int) Math.min(piece.capacity(), range.end() - at)), at);
            spool.write(piece.flip());
          }
        }
        return new FetchedBytes(this, merged, spool);
      } catch (IOException | RuntimeException | Error e) {
        spool.close();
        throw e;
      }
    } finally {
      lock.unlock();
    }
  }

  private static List<Range> merged(List<Range> ranges, long end) {
    List<Range> merged = new ArrayList<>();
    for (Range range : ranges.stream().sorted(Comparator.comparingLong(Range::start)).toList()) {
      Range cut = new Range(Math.max(0, range.start()), Math.min(range.end(), end));
      Range last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (cut.start() >= cut.end()) {
        continue;
      }
      if (last != null && cut.start() - last.end() <= MAX_GAP) {
        merged.set(merged.size() - 1, new Range(last.start(), Math.max(last.end(), cut.end())));
      } else {
        merged.add(cut);
      }
    }
    return merged;
  }

  private void download(ByteBuffer target, long position) throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    requests.incrementAndGet();
    int start = target.position();
    try {
      request(target, position);
    } catch (IOException e) {
      if (paths.size() == 1 || Providers.call(() -> Files.exists(paths.getFirst()))) {
        throw e;
      }
      paths.removeFirst();
      closeChannel();
      request(target.position(start), position);
    }
  }

  private void request(ByteBuffer target, long position) throws IOException {
    Providers.run(
        () -> {
          SeekableByteChannel open =
              channel == null ? Files.newByteChannel(paths.getFirst()) : channel;
          channel = open;
          open.position(position);
          while (target.hasRemaining()) {
            if (open.read(target) < 0) {
              throw new EOFException("the store gave fewer bytes than the file has");
            }
          }
        });
  }

  @Override
  public void close() throws IOException {
    lock.lock();
    try {
      closed = true;
      closeChannel();
    } finally {
      lock.unlock();
    }
  }

  private void closeChannel() throws IOException {
    SeekableByteChannel open = channel;
    channel = null;
    if (open != null) {
      Providers.run(open::close);
    }
  }
}
