package io.arrowbic.parquet.internal;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Memory;
import io.arrowbic.internal.kernel.Copier;
import io.arrowbic.internal.kernel.Slices;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row group that is too large to decode at once. The pages of different leaves end at
 * different rows, so each leaf is decoded on its own, a few pages at a time, and they are joined.
 */
final class LargeGroup implements AutoCloseable {
  private static final long DECODED_BYTES = 32 << 20;
  private static final long BATCH_BYTES = 8 << 20;

  private final FileChannel file;
  private final Window window;
  private final Node root;
  private final Memory unbounded;
  private final List<Cursor> cursors = new ArrayList<>();
  private final long batchRows;
  private long rowsLeft;

  LargeGroup(FileChannel file, Window window, Node root, Window.Part group, Memory memory) {
    this.file = file;
    this.window = window;
    this.root = root;
    this.unbounded = new Memory(memory.allocator(), Long.MAX_VALUE);
    this.rowsLeft = group.rows();
    long bytes = group.decodedBytes();
    this.batchRows = Math.max(1, Math.min(Memory.CHUNK_ROWS, BATCH_BYTES / (1 + bytes / rowsLeft)));
    for (PageRun run : group.runs()) {
      Node path = root.only(cursors.size());
      cursors.add(new Cursor(path, run, run.decodedBytes() / (1 + bytes / DECODED_BYTES)));
    }
  }

  long rowsLeft() {
    return rowsLeft;
  }

  /** The next rows, as a chunk of {@code root.raw()}. */
  Chunk next() {
    int count = (int) Math.min(batchRows, rowsLeft);
    rowsLeft -= count;
    try (Buffers held = unbounded.newBuffers()) {
      List<Chunk> columns = new ArrayList<>();
      for (Cursor cursor : cursors) {
        columns.add(held.hold(cursor.take(count)));
        if (rowsLeft == 0 && cursor.hasRows()) {
          throw cursor.miscounted();
        }
      }
      return held.take(join(root, columns, held));
    }
  }

  /**
   * One chunk from those of a node's leaves, each of which has the node's own nulls and offsets.
   */
  private static Chunk join(Node node, List<Chunk> chunks, Buffers held) {
    Chunk first = chunks.get(0);
    if (chunks.stream().anyMatch(chunk -> chunk.length() != first.length())) {
      throw Failures.damaged(
          "the parts of column " + Failures.column(node.path()) + " do not agree");
    } else if (chunks.size() == 1) {
      return first;
    }
    List<Chunk> inner = chunks.stream().map(chunk -> chunk.children().get(0)).toList();
    List<Chunk> children = new ArrayList<>();
    int from = 0;
    for (Node child : node.children()) {
      children.add(join(child, inner.subList(from, from + child.leaves().size()), held));
      from += child.leaves().size();
    }
    children.forEach(Chunk::retain);
    return held.hold(first.withChildren(children));
  }

  @Override
  public void close() {
    cursors.forEach(Cursor::release);
  }

  /** The rows of one leaf. */
  private final class Cursor {
    private final PageRun run;
    private final Node path;
    private final long budget;
    private int nextPage;
    private @Nullable ColumnData decoded;
    private int nextRow;

    Cursor(Node path, PageRun run, long share) {
      this.run = run;
      this.path = path;
      // Each window decodes the dictionary again, which must not become most of the work.
      Page dictionary = run.dictionary();
      this.budget = Math.max(share, dictionary == null ? 0 : dictionary.decodedBytes());
    }

    boolean hasRows() {
      return nextPage < run.pages().size() || (decoded != null && nextRow < decoded.size());
    }

    Chunk take(int count) {
      try (ColumnData.Builder pieces = new ColumnData.Builder()) {
        for (int left = count; left > 0; ) {
          ColumnData data = decoded == null || nextRow == decoded.size() ? decodeMore() : decoded;
          int rows = Math.min(left, data.size() - nextRow);
          try (ColumnData piece = data.slice(nextRow, nextRow + rows)) {
            piece.slices().forEach(pieces::share);
          }
          nextRow += rows;
          left -= rows;
        }
        try (ColumnData rows = pieces.build(path.raw())) {
          return asOneChunk(rows);
        }
      }
    }

    private Chunk asOneChunk(ColumnData rows) {
      if (rows.slices().size() == 1) {
        return Slices.whole(rows.field(), rows.slices().get(0), unbounded);
      }
      int[] all = IntStream.range(0, rows.size()).toArray();
      try (ColumnData one = Copier.collect(rows.field(), unbounded, out -> out.append(rows, all))) {
        if (one.slices().size() > 1) {
          throw new ArrowbicException(
              "Column "
                  + run.leaf().name()
                  + " has more than 2 GiB in a few rows.\nWrite the file with smaller row groups.");
        }
        return one.slices().get(0).chunk().retain();
      }
    }

    private ColumnData decodeMore() {
      release();
      List<Page> pages = run.pages();
      int from = nextPage;
      if (from == pages.size()) {
        throw miscounted();
      }
      long bytes = 0;
      do {
        bytes += pages.get(nextPage++).decodedBytes();
      } while (nextPage < pages.size()
          && (bytes < budget || !RowStarts.startsRow(file, run, pages.get(nextPage))));
      PageRun part = run.range(from, nextPage);
      decoded = window.read(path, List.of(new Window.Part(part.values(), List.of(part))));
      return decoded;
    }

    ArrowbicException miscounted() {
      return Failures.damaged(
          "column " + run.leaf().name() + " does not have the rows that the footer claims");
    }

    void release() {
      if (decoded != null) {
        decoded.close();
        decoded = null;
      }
      nextRow = 0;
    }
  }
}
