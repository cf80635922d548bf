package io.arrowbic.internal.column.field;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.util.Recent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Relates the physical forms of a Field. */
public final class Layouts {
  private static final ArrowType.Int INDEX = new ArrowType.Int(32, true);
  private static final Recent<Field, Field> PLAIN = new Recent<>();

  private Layouts() {}

  /**
   * The same Field with, at every depth, no dictionary or run-end encoding and no large or view
   * type.
   */
  public static Field plain(Field field) {
    return isPlain(field) ? field : PLAIN.get(field, () -> madePlain(field));
  }

  private static boolean isPlain(Field field) {
    boolean plain =
        !Shape.of(field).isEncoded()
            && plainType(field.getType()).getTypeID() == field.getType().getTypeID();
    for (int i = 0; plain && i < field.getChildren().size(); i++) {
      plain = isPlain(field.getChildren().get(i));
    }
    return plain;
  }

  private static ArrowType plainType(ArrowType type) {
    return switch (type.getTypeID()) {
      case LargeUtf8, Utf8View -> ArrowType.Utf8.INSTANCE;
      case LargeBinary, BinaryView -> ArrowType.Binary.INSTANCE;
      case LargeList, ListView, LargeListView -> ArrowType.List.INSTANCE;
      default -> type;
    };
  }

  private static Field madePlain(Field field) {
    Field decoded = decoded(field);
    return Fields.withChildren(
        Fields.withType(decoded, plainType(decoded.getType())),
        decoded.getChildren().stream().map(Layouts::plain).toList());
  }

  /** The same Field with no dictionary or run-end encoding at its top level. */
  public static Field decoded(Field field) {
    Shape shape = Shape.of(field);
    if (!shape.isEncoded()) {
      return field;
    }
    Field values = values(field);
    Map<String, String> metadata = new HashMap<>(values.getMetadata());
    metadata.putAll(field.getMetadata());
    return decoded(
        new Field(
            field.getName(),
            new FieldType(
                field.isNullable() || values.isNullable(),
                values.getType(),
                values.getDictionary(),
                metadata),
            values.getChildren()));
  }

  /** A plain Field as 32-bit indices into a dictionary of its values. */
  public static Field indexed(Field plain) {
    return indexed(plain, false);
  }

  /** The same, for a dictionary whose order may have a meaning. */
  public static Field indexed(Field plain, boolean ordered) {
    return Fields.withDictionary(plain, new DictionaryEncoding(0, ordered, INDEX));
  }

  /** The Field, {@link #indexed} wherever a chunk has a dictionary that it does not declare. */
  @SuppressWarnings("ReferenceEquality") // A Field that stays is given back as it is.
  public static Field formOf(Field field, Chunk chunk) {
    if (chunk.dictionary() != null) {
      return field.getDictionary() == null ? indexed(field) : field;
    }
    List<Field> children = null;
    for (int i = 0; i < chunk.children().size(); i++) {
      Field child = formOf(field.getChildren().get(i), chunk.children().get(i));
      if (child != field.getChildren().get(i)) {
        children = children == null ? new ArrayList<>(field.getChildren()) : children;
        children.set(i, child);
      }
    }
    return children == null ? field : Fields.withChildren(field, children);
  }

  /** Whether a chunk of one Field is also a chunk of the other. Names and metadata do not count. */
  @SuppressWarnings("ReferenceEquality") // It only spares the walk.
  public static boolean same(Field a, Field b) {
    boolean same = a == b || sameLevel(a, b);
    for (int i = 0; same && a != b && i < a.getChildren().size(); i++) {
      same = same(a.getChildren().get(i), b.getChildren().get(i));
    }
    return same;
  }

  public static boolean sameLevel(Field a, Field b) {
    return a.getType().equals(b.getType())
        && a.getChildren().size() == b.getChildren().size()
        && (a.getDictionary() == null
            ? b.getDictionary() == null
            : b.getDictionary() != null
                && a.getDictionary().getIndexType().equals(b.getDictionary().getIndexType()));
  }

  /** The Field of the values that a dictionary or run-end encoded Field points at. */
  public static Field values(Field encoded) {
    return encoded.getDictionary() == null
        ? encoded.getChildren().get(1)
        : Fields.withDictionary(encoded, null);
  }

  /** The code that stands for a union's child in its types buffer. */
  public static int typeId(Field union, int child) {
    int[] ids = ((ArrowType.Union) union.getType()).getTypeIds();
    return ids == null || ids.length == 0 ? child : ids[child];
  }

  /** Whether a value may be null. A union has no nulls of its own, so its members say. */
  public static boolean takesNull(Field field) {
    Field decoded = decoded(field);
    return decoded.isNullable()
        || (decoded.getType() instanceof ArrowType.Union
            && decoded.getChildren().stream().anyMatch(Field::isNullable));
  }
}
