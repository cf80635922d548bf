package io.arrowbic.parquet.internal.schema;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.failure.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Carries a batch between the form that its Fields describe and the form that Dataset handles. */
public abstract class Recoder {
  /** A value that does not fit. On its way out, each list turns the index into its own. */
  public static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String remedy;
    private int index = -1;
    private @Nullable String path;

    public Misfit(String problem, String remedy) {
      super(problem, null, false, false);
      this.remedy = remedy;
    }
  }

  /** Writes the new form of one value. */
  public interface ValueWriter {
    void write(int index, BufferWriter out);
  }

  public static final long MILLIS_PER_DAY = 86_400_000;

  private final String action;
  private final String nullRemedy;
  protected final Memory memory;

  protected Recoder(String action, String nullRemedy, Memory memory) {
    this.action = action;
    this.nullRemedy = nullRemedy;
    this.memory = memory;
  }

  /** A leaf's values in the other form. Those that are {@code absent} may hold anything. */
  protected abstract Chunk leaf(ColumnNode node, Chunk chunk, IntPredicate absent);

  /** The other form of a fixed-size list, given as a list whose elements are done. */
  protected abstract Chunk fixedList(ColumnNode node, Chunk list, IntPredicate absent);

  /** A batch in the other form, sharing what does not differ. The caller closes both. */
  public final Chunk batch(ColumnNode root, Chunk batch, long firstRow) {
    try {
      return recode(root, batch, index -> false);
    } catch (Misfit e) {
      MappingException failure =
          new MappingException(Objects.requireNonNull(e.getMessage()), e.remedy);
      throw Failures.during(action, Objects.requireNonNull(e.path), firstRow + e.index, failure);
    }
  }

  private Chunk recode(ColumnNode node, Chunk chunk, IntPredicate underNull) {
    ChunkView view = new ChunkView(node.raw(), chunk);
    IntPredicate absent = chunk.validity() == null ? underNull : underNull.or(view::isMarkedNull);
    try {
      if (chunk.validity() != null && !(node.field().isNullable() && node.raw().isNullable())) {
        requireValues(view, underNull);
      }
      if (node.isLeaf()) {
        return leaf(node, chunk, absent);
      }
      return node.isStruct() ? struct(node, chunk, absent) : list(node, view, absent);
    } catch (Misfit e) {
      if (e.path == null) {
        e.path = String.join(".", node.path());
      }
      throw e;
    }
  }

  private void requireValues(ChunkView view, IntPredicate underNull) {
    for (int i = 0; i < view.chunk().length(); i++) {
      if (view.isMarkedNull(i) && !underNull.test(i)) {
        throw at(i, new Misfit("the value is null, and the column is not nullable", nullRemedy));
      }
    }
  }

  private Chunk struct(ColumnNode node, Chunk chunk, IntPredicate absent) {
    try (Buffers held = memory.newBuffers()) {
      List<Chunk> children = new ArrayList<>();
      for (int i = 0; i < node.field().getChildren().size(); i++) {
        children.add(held.hold(recode(node.children().get(i), chunk.children().get(i), absent)));
      }
      children.forEach(Chunk::retain);
      return chunk.withChildren(children);
    }
  }

  private Chunk list(ColumnNode node, ChunkView view, IntPredicate absent) {
    Chunk elements;
    try {
      elements = recode(node.children().get(0), view.chunk().children().get(0), index -> false);
    } catch (Misfit e) {
      int row = 0;
      while (row + 1 < view.chunk().length() && view.start(row + 1) <= e.index) {
        row++;
      }
      throw at(row, e);
    }
    try (Chunk list = view.chunk().withChildren(List.of(elements))) {
      return node.field().getType() instanceof ArrowType.FixedSizeList
          ? fixedList(node, list, absent)
          : list.retain();
    }
  }

  /** A chunk with the same nulls and new values of {@code width} bytes. */
  protected final Chunk values(Chunk chunk, int width, IntPredicate absent, ValueWriter writer) {
    try (Buffers buffers = memory.newBuffers()) {
      BufferWriter out = buffers.newWriter();
      byte[] zero = new byte[width];
      for (int i = 0; i < chunk.length(); i++) {
        try {
          if (absent.test(i)) {
            out.putBytes(zero, 0, width);
          } else {
            writer.write(i, out);
          }
        } catch (Misfit e) {
          throw at(i, e);
        }
      }
      Chunk values = buffers.finish(chunk.length(), null, List.of(out), List.of());
      return values.withValidity(chunk.nullCount(), validityOf(chunk));
    }
  }

  /** A chunk with the same nulls, and each integer changed and given {@code width} bytes. */
  protected final Chunk integers(
      ChunkView view, int width, IntPredicate absent, LongUnaryOperator change) {
    return values(
        view.chunk(),
        width,
        absent,
        (i, out) -> out.putInteger(change.applyAsLong(view.integer(i)), width));
  }

  /** A new reference to a chunk's bitmap, if it has one. */
  public static @Nullable ArrowBuf validityOf(Chunk chunk) {
    ArrowBuf validity = chunk.validity();
    if (validity != null) {
      validity.getReferenceManager().retain();
    }
    return validity;
  }

  public static Misfit at(int index, Misfit misfit) {
    misfit.index = index;
    return misfit;
  }

  /** Whether a type counts seconds, a unit that Parquet lacks. It stores milliseconds instead. */
  public static boolean isInSeconds(ArrowType type) {
    return type instanceof ArrowType.Timestamp timestamp
        ? timestamp.getUnit() == TimeUnit.SECOND
        : type instanceof ArrowType.Time time && time.getUnit() == TimeUnit.SECOND;
  }

  public static boolean isDate64(ArrowType type) {
    return type instanceof ArrowType.Date date && date.getUnit() == DateUnit.MILLISECOND;
  }
}
