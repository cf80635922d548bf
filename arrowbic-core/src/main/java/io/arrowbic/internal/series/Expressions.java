package io.arrowbic.internal.series;

import io.arrowbic.internal.kernel.ColumnPath;
import io.arrowbic.series.Series;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks inside a {@link Series}, which shows users none of this. */
public final class Expressions {
  private static volatile @Nullable Function<Series, Expr> access;

  private Expressions() {}

  /** Called once, by {@link Series}. */
  public static void install(Function<Series, Expr> opener) {
    access = opener;
  }

  public static Expr of(Series series) {
    return Objects.requireNonNull(access).apply(series);
  }

  /** The columns that a series reads. */
  public static List<ColumnPath> paths(Series series) {
    return parts(of(series), Expr.Column.class).map(Expr.Column::path).distinct().toList();
  }

  /** The parts of one kind, at any depth. */
  static <E extends Expr> Stream<E> parts(Expr expr, Class<E> kind) {
    Stream.Builder<E> found = Stream.builder();
    collect(expr, kind, found);
    return found.build();
  }

  private static <E extends Expr> void collect(Expr expr, Class<E> kind, Stream.Builder<E> found) {
    if (kind.isInstance(expr)) {
      found.add(kind.cast(expr));
    }
    for (Expr operand : expr.operands()) {
      collect(operand, kind, found);
    }
  }
}
