package io.arrowbic.inspect;

import io.arrowbic.Arrowbic;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Facades;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Describes the Field of some items, as an array or a reader gives it. Thread-safe.
 *
 * <pre>{@code
 * System.out.println(Schemas.javaSource(arrowbic, parquet.info(path).field()));
 * }</pre>
 */
public final class Schemas {
  private Schemas() {}

  /**
   * Returns what {@code arrowbic schema} prints: the columns and their types as an indented tree,
   * and then the metadata. It is safe to print.
   */
  public static String describe(Field item, Map<String, String> metadata) {
    return SchemaText.of(Fields.toStorage(item), metadata);
  }

  /**
   * Returns what {@code arrowbic schema --java} prints: the source of records, enums and sealed
   * types that read the items. It may refer to the instance's types and registered classes.
   */
  public static String javaSource(Arrowbic arrowbic, Field item) {
    return JavaSource.of(Fields.toStorage(item), Facades.open(arrowbic));
  }
}
