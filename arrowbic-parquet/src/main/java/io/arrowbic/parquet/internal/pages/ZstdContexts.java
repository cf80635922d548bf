package io.arrowbic.parquet.internal.pages;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import io.arrowbic.internal.failure.Failures;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * Compresses and decompresses with contexts that are kept between calls. A new one asks the
 * processor what it can do, which on a virtual machine takes longer than a small page does. The one
 * that was used last is taken first, since its tables are still in the cache.
 */
public final class ZstdContexts {
  private static final int KEPT = Math.min(Runtime.getRuntime().availableProcessors(), 4) + 2;

  /** The context of a higher level takes many megabytes. */
  private static final int MAX_KEPT_LEVEL = 3;

  private static final Deque<ZstdCompressCtx> COMPRESSING = new ConcurrentLinkedDeque<>();
  private static final Deque<ZstdDecompressCtx> DECOMPRESSING = new ConcurrentLinkedDeque<>();

  private ZstdContexts() {}

  /** Returns the size of the frame, for which the target has room. */
  public static int compress(int level, byte[] source, int offset, int length, byte[] target) {
    ZstdCompressCtx context = take(COMPRESSING, ZstdCompressCtx::new);
    boolean kept = false;
    try {
      int size =
          context
              .setLevel(level)
              .compressByteArray(target, 0, target.length, source, offset, length);
      kept = level <= MAX_KEPT_LEVEL && keep(COMPRESSING, context);
      return size;
    } finally {
      if (!kept) {
        context.close();
      }
    }
  }

  /** Fills the first {@code size} bytes of the target, or fails. */
  public static void decompress(byte[] source, int length, byte[] target, int size) {
    ZstdDecompressCtx context = take(DECOMPRESSING, ZstdDecompressCtx::new);
    try {
      int made = context.decompressByteArray(target, 0, size, source, 0, length);
      if (made != size) {
        throw new IllegalArgumentException("a page has " + made + " of " + size + " bytes");
      }
    } finally {
      if (!keep(DECOMPRESSING, context)) {
        context.close();
      }
    }
  }

  /** The most bytes that a frame of so many takes. */
  public static int bound(int length) {
    return Math.addExact(length, length / 256 + 64);
  }

  /** It takes no lock, for which a virtual thread with no carrier could keep the others waiting. */
  private static <C> boolean keep(Deque<C> idle, C context) {
    return idle.size() < KEPT && idle.offerFirst(context);
  }

  private static <C> C take(Deque<C> idle, Supplier<C> maker) {
    try {
      return Objects.requireNonNullElseGet(idle.poll(), maker);
    } catch (LinkageError e) {
      throw Failures.of(
          "The native library of zstd cannot be loaded: " + Failures.reason(e),
          "It is unpacked into java.io.tmpdir, which must be writable and allow execution.",
          e);
    }
  }
}
