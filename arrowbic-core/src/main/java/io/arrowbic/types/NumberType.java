package io.arrowbic.types;

import io.arrowbic.codec.Codec;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.lang.Boxes;
import io.arrowbic.internal.lang.Casts;
import io.arrowbic.internal.storage.Coercion;
import io.arrowbic.internal.storage.Decimals;
import io.arrowbic.internal.storage.Floats;
import io.arrowbic.internal.storage.Integers;
import io.arrowbic.internal.storage.Numbers;
import io.arrowbic.internal.storage.Texts;
import io.arrowbic.registry.BindContext;
import io.arrowbic.value.ItemType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The primitive numbers, {@code char}, their boxes, and big numbers of a declared precision. */
final class NumberType extends PlainType {
  private static final int MAX_PRECISION = 76;
  private static final int MAX_PRECISION_128 = 38;

  NumberType() {
    super("number");
  }

  @Override
  public boolean supports(ItemType type) {
    boolean big = type.raw() == BigDecimal.class || type.raw() == BigInteger.class;
    return big ? type.options().precision() != 0 : Numbers.isNumber(Boxes.box(type.raw()));
  }

  @Override
  public Codec<?> bind(ItemType type, BindContext context) {
    return codec(context.field(arrowType(type), List.of()), type, context);
  }

  /** Any kind of stored number as any of Java's, with each value checked. */
  static Codec<?> codec(Field field, ItemType type, BindContext context) {
    Class<?> box = Boxes.box(type.raw());
    String extension = Fields.extensionName(field);
    if (field.getType() instanceof ArrowType.Int stored) {
      if (Integers.typeOf(box) != null) {
        return Integers.codec(field, box);
      }
      return stored.getBitWidth() == 64 && !stored.getIsSigned()
          ? converted(Integers.unsigned64(field), BigInteger.class, box)
          : converted(Integers.codec(field, Long.class), Long.class, box);
    } else if (field.getType() instanceof ArrowType.FloatingPoint stored) {
      Class<?> own =
          stored.getPrecision() == FloatingPointPrecision.DOUBLE ? Double.class : Float.class;
      return box == Float.class || box == Double.class
          ? Floats.codec(field, box)
          : converted(Floats.codec(field, own), own, box);
    } else if (field.getType() instanceof ArrowType.Decimal) {
      return converted(Decimals.codec(field, type.options().rounding()), BigDecimal.class, box);
    } else if (Texts.isText(field)
        && (box == Character.class
            || box == BigDecimal.class
            || box == BigInteger.class
            || extension.equals(Extensions.BIG_DECIMAL)
            || extension.equals(Extensions.BIG_INTEGER))) {
      return Texts.codec(field).map(Object::toString, text -> Coercion.parse(text, box));
    }
    throw context.mismatch();
  }

  private static <S> Codec<Object> converted(Codec<S> codec, Class<?> stored, Class<?> box) {
    return codec.map(
        value -> Casts.<S>unchecked(Numbers.convert(box.cast(value), stored)),
        value -> Numbers.convert(value, box));
  }

  private static ArrowType arrowType(ItemType type) {
    Class<?> box = Boxes.box(type.raw());
    ArrowType integer = Integers.typeOf(box);
    if (integer != null) {
      return integer;
    } else if (box == Float.class || box == Double.class) {
      if (type.options().precision() != 0) {
        throw new MappingException(
            "a precision is declared for a " + type + ", which has no decimal digits",
            "Declare the field as a BigDecimal.");
      }
      return new ArrowType.FloatingPoint(
          box == Float.class ? FloatingPointPrecision.SINGLE : FloatingPointPrecision.DOUBLE);
    }
    int precision = type.options().precision();
    int scale = type.options().scale();
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new MappingException(
          "there is no decimal of precision " + precision + " and scale " + scale,
          "Declare a precision from 1 to 76, and a scale from 0 to the precision.");
    }
    return new ArrowType.Decimal(precision, scale, precision <= MAX_PRECISION_128 ? 128 : 256);
  }
}
