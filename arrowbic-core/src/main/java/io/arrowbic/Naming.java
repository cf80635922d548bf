package io.arrowbic;

import java.util.Locale;
import java.util.function.UnaryOperator;

/** The naming strategies that Arrowbic brings. The builder takes any other function too. */
public enum Naming implements UnaryOperator<String> {
  /** A column has its field's name. */
  AS_DECLARED {
    @Override
    public String apply(String field) {
      return field;
    }
  },

  /**
   * {@code orderId} becomes {@code order_id}, and {@code baseURLPath} becomes {@code
   * base_url_path}.
   */
  SNAKE_CASE {
    @Override
    public String apply(String field) {
      return field
          .replaceAll("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
          .toLowerCase(Locale.ROOT);
    }
  }
}
