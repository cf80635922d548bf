package io.arrowbic.internal.column.layout;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.util.NameSpelling;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Tells when stored chunks can stand for another Field as they are. */
public final class FieldEquivalence {
  private FieldEquivalence() {}

  public static boolean holdsAs(ColumnData data, Field target) {
    Field stored = data.field();
    return stored.equals(target)
        || (meansSame(stored, target)
            && data.slices().stream().allMatch(slice -> allowsNulls(slice.chunk(), target)));
  }

  /** Whether two Fields differ at most in their own names, and in where they allow nulls. */
  public static boolean meansSame(Field stored, Field target) {
    boolean byName = stored.getType() instanceof ArrowType.Struct;
    return Layouts.sameLevel(stored, target)
        && extension(stored).equals(extension(target))
        && (!byName || Fields.childNames(stored).equals(Fields.childNames(target)))
        && IntStream.range(0, stored.getChildren().size())
            .allMatch(i -> meansSame(stored.getChildren().get(i), target.getChildren().get(i)));
  }

  /** Whether two Fields of a class have the same columns, constants or variants at their top. */
  public static boolean sameVersion(Field stored, Field own) {
    return looseColumns(stored).equals(looseColumns(own))
        && extension(stored).equals(extension(own));
  }

  public static boolean allowsNulls(Chunk chunk, Field target) {
    return (target.isNullable() || chunk.nullCount() == 0)
        && IntStream.range(0, chunk.children().size())
            .allMatch(i -> allowsNulls(chunk.children().get(i), target.getChildren().get(i)));
  }

  private static List<String> looseColumns(Field field) {
    return field.getType() instanceof ArrowType.Struct
        ? Fields.childNames(field).stream().map(NameSpelling::loose).sorted().toList()
        : List.of();
  }

  /** A record's name says nothing about the values in its struct. */
  private static String extension(Field field) {
    String name = Fields.extensionName(field);
    return (name.equals(RecordFields.EXTENSION) && !Extensions.hasCrossedNames(field))
            || name.isEmpty()
        ? ""
        : name + Fields.extensionMetadata(field);
  }
}
