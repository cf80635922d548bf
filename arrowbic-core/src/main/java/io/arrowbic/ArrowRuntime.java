package io.arrowbic;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Lazy;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Checks that this JVM lets Arrow work, and holds the allocator of instances that are given none.
 */
final class ArrowRuntime {
  private static final int FIRST_TO_WARN_OF_UNSAFE = 24;
  private static final Lazy<BufferAllocator> SHARED = new Lazy<>(RootAllocator::new);

  private static volatile boolean works;

  private ArrowRuntime() {}

  /** Tries the allocator now. Arrow itself would fail later, and name no flag. */
  static BufferAllocator allocator(@Nullable BufferAllocator given) {
    if (works) {
      return given == null ? SHARED.get() : given;
    }
    Module arrow = ArrowBuf.class.getModule();
    if (!ByteBuffer.class.getModule().isOpen("java.nio", arrow)) {
      throw missingFlags(arrow, null);
    }
    try {
      BufferAllocator allocator = given == null ? SHARED.get() : given;
      allocator.getEmpty().nioBuffer();
      works = true;
      return allocator;
    } catch (RuntimeException | LinkageError e) {
      throw missingFlags(arrow, e);
    }
  }

  private static ArrowbicException missingFlags(Module arrow, @Nullable Throwable cause) {
    int java = Runtime.version().feature();
    String flags =
        "--add-opens=java.base/java.nio="
            + (arrow.isNamed() ? arrow.getName() : "ALL-UNNAMED")
            + (java >= FIRST_TO_WARN_OF_UNSAFE ? " --sun-misc-unsafe-memory-access=allow" : "");
    return Failures.of(
        "Arrow cannot use its memory in this JVM (Java "
            + java
            + ")"
            + (cause == null ? "" : ": " + cause),
        "Start java with " + flags + (cause == null ? "" : " and with " + allocators(arrow)),
        cause);
  }

  private static String allocators(Module arrow) {
    // Arrow adds classes to one of Netty's packages, which modules may not do.
    return arrow.isNamed()
        ? "the netty-* and arrow-memory-netty* jars moved to the class path, or replaced by"
            + " arrow-memory-unsafe and --add-modules=org.apache.arrow.memory.unsafe"
        : "one of arrow-memory-netty and arrow-memory-unsafe";
  }
}
