package io.arrowbic.internal.series;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.kernel.Cells;
import io.arrowbic.internal.kernel.Identity;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.kernel.Route;
import io.arrowbic.internal.kernel.Shape;
import io.arrowbic.internal.kernel.View;
import io.arrowbic.internal.text.Printable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.Float16;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Reads the values of a column in the {@link Form} of its type. */
final class Stored {
  static final long MILLIS_PER_DAY = 86_400_000;

  private Stored() {}

  /** The route to the Field whose storage holds the value: a zoned time's is its instant. */
  static Route storage(Route route) {
    return Type.isZoned(Layouts.decoded(route.leaf())) ? route.then(0) : route;
  }

  static Node node(Route route) {
    Type type = Type.of(route.leaf());
    Route storage = storage(route);
    return new Node(type, batch -> read(type, cells(storage, batch), batch.position()));
  }

  static Cells cells(Route route, Node.Batch batch) {
    return new Cells(batch.items(), batch.from(), batch.count(), route);
  }

  static Values read(Type type, Cells cells, long position) {
    Values out = new Values(type, new byte[cells.count()]);
    View view = cells.view();
    boolean signed =
        type.form() == Form.LONG
            && view.shape() == Shape.FIXED
            && type.kind() != Kind.BOOLEAN
            && type.kind() != Kind.DECIMAL
            && (type.kind() != Kind.DATE || view.width() == Integer.BYTES)
            && !isUnsigned(view);
    if (cells.isRange() && view.width() == Long.BYTES && (signed || type.form() == Form.DOUBLE)) {
      ArrowBuf data = view.chunk().buffers().get(0);
      ByteBuffer range =
          data.nioBuffer(view.start(cells.position(0)), Long.BYTES * out.count())
              .order(ByteOrder.LITTLE_ENDIAN);
      range.asLongBuffer().get(out.longs);
      range.asDoubleBuffer().get(out.doubles);
      return out;
    }
    int previous = Cells.NULL;
    for (int i = 0; i < out.count(); i++) {
      int at = cells.position(i);
      if (at == Cells.NULL) {
        out.states[i] = Values.NULL;
      } else if (type.form() == Form.LONG) {
        out.longs[i] = signed ? view.integer(at) : integer(type, view, at);
      } else if (type.form() == Form.DOUBLE) {
        out.doubles[i] = floating(view, at);
      } else {
        out.set(i, at == previous ? out.get(i - 1) : object(type, view, at, position + i));
      }
      previous = at;
    }
    return out;
  }

  private static boolean isUnsigned(View view) {
    return view.field().getType() instanceof ArrowType.Int integer && !integer.getIsSigned();
  }

  private static long integer(Type type, View view, int at) {
    BufferReader data = view.buffer(0);
    return switch (type.kind()) {
      case BOOLEAN ->
          (view.shape() == Shape.BITS ? data.getBit(at) : view.integer(at) != 0) ? 1 : 0;
      case DATE -> Math.floorDiv(view.integer(at), MILLIS_PER_DAY);
      case DECIMAL -> view.width() > Long.BYTES ? data.getLong(view.start(at)) : view.integer(at);
      default -> view.integer(at) & ((1L << (8 * view.width())) - 1);
    };
  }

  private static double floating(View view, int at) {
    long bits = view.integer(at);
    return switch (view.width()) {
      case 8 -> Double.longBitsToDouble(bits);
      case 4 -> Float.intBitsToFloat((int) bits);
      default -> Float16.toFloat((short) bits);
    };
  }

  private static Object object(Type type, View view, int at, long row) {
    if (type.kind() == Kind.OTHER) {
      return Identity.of(view, at).getBytes(StandardCharsets.ISO_8859_1);
    }
    byte[] bytes = view.bytes(at);
    if (type.form() == Form.BYTES) {
      return bytes;
    } else if (view.shape() != Shape.FIXED) {
      return parse(type, bytes, view.field().getName(), row);
    }
    byte[] bigEndian = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      bigEndian[i] = bytes[bytes.length - 1 - i];
    }
    return view.field().getType() instanceof ArrowType.Decimal decimal
        ? new BigDecimal(new BigInteger(bigEndian), decimal.getScale())
        : new BigDecimal(new BigInteger(1, bigEndian));
  }

  private static BigDecimal parse(Type type, byte[] bytes, String column, long row) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    try {
      return type.kind() == Kind.INTEGER
          ? new BigDecimal(new BigInteger(text))
          : new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw new ArrowbicException(
          "Cannot read %s at row %s: %s is not %s.\nThe data is damaged: write it again."
              .formatted(column, row, Printable.value(text), type.kind()),
          e);
    }
  }
}
