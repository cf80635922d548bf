package io.arrowbic.internal.bind;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.data.Extensions;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.text.Names;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Tells when stored chunks can stand for another Field as they are. */
public final class Storages {
  private Storages() {}

  public static boolean holdsAs(Field stored, ColumnData data, Field target) {
    return stored.equals(target)
        || (Layouts.same(stored, target)
            && meansSame(stored, target)
            && data.slices().stream().allMatch(slice -> allowsNulls(slice.chunk(), target)));
  }

  /** Whether two Fields of a class have the same columns, constants or variants at their top. */
  public static boolean sameVersion(Field stored, Field own) {
    return looseColumns(stored).equals(looseColumns(own))
        && extension(stored).equals(extension(own));
  }

  private static List<String> looseColumns(Field field) {
    return field.getType() instanceof ArrowType.Struct
        ? Fields.childNames(field).stream().map(Names::loose).sorted().toList()
        : List.of();
  }

  private static boolean meansSame(Field stored, Field target) {
    boolean byName = stored.getType() instanceof ArrowType.Struct;
    if (!extension(stored).equals(extension(target))
        || (byName && !Fields.childNames(stored).equals(Fields.childNames(target)))) {
      return false;
    }
    return IntStream.range(0, stored.getChildren().size())
        .allMatch(i -> meansSame(stored.getChildren().get(i), target.getChildren().get(i)));
  }

  /** A record's name says nothing about the values in its struct. */
  private static String extension(Field field) {
    String name = Fields.extensionName(field);
    return name.equals(Extensions.DATACLASS) || name.isEmpty()
        ? ""
        : name + Fields.extensionMetadata(field);
  }

  private static boolean allowsNulls(Chunk chunk, Field target) {
    return (target.isNullable() || chunk.nullCount() == 0)
        && IntStream.range(0, chunk.children().size())
            .allMatch(i -> allowsNulls(chunk.children().get(i), target.getChildren().get(i)));
  }
}
