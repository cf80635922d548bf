package io.arrowbic.internal.column.copy;

import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Shape;
import java.nio.charset.StandardCharsets;

/** Spells a stored value as a string that equal values of one type share, in any physical form. */
public final class ValueKey {
  static final String NULL = "";

  private ValueKey() {}

  public static String of(ChunkView view, int row) {
    if (view.isNull(row)) {
      return NULL;
    } else if (view.shape().isEncoded()) {
      return of(view.values(), view.index(row));
    } else if (view.shape() == Shape.FIXED
        || view.shape() == Shape.BYTES
        || view.shape() == Shape.BYTES_VIEW) {
      return of(view.bytes(row));
    }
    StringBuilder out = new StringBuilder();
    append(view, row, out);
    return out.toString();
  }

  static String of(byte[] value) {
    return ":" + new String(value, StandardCharsets.ISO_8859_1);
  }

  private static void append(ChunkView view, int row, StringBuilder out) {
    if (view.isNull(row)) {
      out.append('n');
      return;
    }
    switch (view.shape()) {
      case DICTIONARY, RUN_END -> append(view.values(), view.index(row), out);
      case BITS -> out.append(view.buffer(0).getBit(row) ? 't' : 'f');
      case UNION -> {
        out.append(view.member(row)).append(':');
        append(view.child(view.member(row)), view.memberRow(row), out);
      }
      case STRUCT -> {
        out.append('{');
        for (int i = 0; i < view.field().getChildren().size(); i++) {
          append(view.child(i), row, out);
        }
      }
      case LIST, LIST_VIEW, FIXED_LIST -> {
        long size = view.size(row);
        out.append(size).append(':');
        for (int i = 0; i < size; i++) {
          append(view.child(0), (int) view.start(row) + i, out);
        }
      }
      default ->
          out.append(view.size(row))
              .append(':')
              .append(new String(view.bytes(row), StandardCharsets.ISO_8859_1));
    }
  }
}
