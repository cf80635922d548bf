package io.arrowbic.internal.ops;

import io.arrowbic.array.Reshape;
import io.arrowbic.internal.bind.Binder;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Looks inside a {@link Reshape}, which shows users none of this. */
public final class Reshapes {
  private static volatile @Nullable Starter access;

  private Reshapes() {}

  /** The private side of a change. */
  public interface Starter {
    Reshaper start(Reshape change, Field items, Binder binder);
  }

  /** Called once, by {@link Reshape}. */
  public static void install(Starter starter) {
    access = starter;
  }

  public static Reshaper start(Reshape change, Field items, Binder binder) {
    return Objects.requireNonNull(access).start(change, items, binder);
  }
}
