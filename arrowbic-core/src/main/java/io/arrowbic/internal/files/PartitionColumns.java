package io.arrowbic.internal.files;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.data.Fields;
import io.arrowbic.internal.io.ItemLayout;
import io.arrowbic.internal.ipc.SchemaCodec;
import io.arrowbic.internal.kernel.Layouts;
import io.arrowbic.internal.text.Names;
import io.arrowbic.io.Limits;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types of the columns that lie in directory names: as our own files record them, else as
 * the class declares them, else as all their values suggest.
 */
final class PartitionColumns {
  /** Holds a Schema of the partition columns, whose own metadata gives each one's position. */
  private static final String KEY = "arrowbic:partitions";

  private final Source source;
  private final List<Field> declared;
  private final Limits limits;
  private final Map<String, Field> foreign = new HashMap<>();

  /** {@code declared} has the columns of the class that is read, if there is one. */
  PartitionColumns(Source source, List<Field> declared, Limits limits) {
    this.source = source;
    this.declared = declared;
    this.limits = limits;
  }

  /** The schema of a partition's files: without these columns, but with a record of them. */
  static Schema withhold(Schema whole, List<String> names) {
    List<Field> kept = new ArrayList<>();
    List<Field> withheld = new ArrayList<>();
    Map<String, String> positions = new HashMap<>();
    for (Field column : whole.getFields()) {
      if (names.contains(column.getName())) {
        positions.put(column.getName(), String.valueOf(kept.size() + withheld.size()));
        withheld.add(Layouts.plain(column));
      } else {
        kept.add(column);
      }
    }
    Map<String, String> metadata = new HashMap<>(whole.getCustomMetadata());
    metadata.put(
        KEY,
        Base64.getEncoder().encodeToString(SchemaCodec.encode(new Schema(withheld, positions))));
    return new Schema(kept, metadata);
  }

  /** A file's items with the columns of its directories. One that the file has too is its own. */
  Field restore(ItemLayout layout, Schema stored, Map<String, @Nullable String> partition) {
    Field item = layout.item();
    Map<String, @Nullable String> missing = new LinkedHashMap<>(partition);
    Fields.childNames(item).forEach(missing::remove);
    if (missing.isEmpty() || !ItemLayout.isRow(item)) {
      return item;
    }
    List<Field> columns = new ArrayList<>(item.getChildren());
    try {
      Schema recorded = recorded(stored.getCustomMetadata().get(KEY));
      for (Field column : recorded.getFields()) {
        if (PartitionText.suits(column) && missing.keySet().remove(column.getName())) {
          int position =
              Integer.parseUnsignedInt(recorded.getCustomMetadata().get(column.getName()));
          columns.add(Math.min(Math.max(position, 0), columns.size()), Layouts.plain(column));
        }
      }
    } catch (IllegalArgumentException e) {
      throw new ArrowbicException(
          "its metadata under " + KEY + " is malformed.\nThe file is damaged: write it again.", e);
    }
    missing.keySet().forEach(key -> columns.add(foreign.computeIfAbsent(key, this::typed)));
    return layout.oneColumn()
        ? Fields.withoutExtension(Fields.withChildren(item, columns))
        : ItemLayout.of(new Schema(columns, stored.getCustomMetadata())).item();
  }

  private Schema recorded(@Nullable String encoded) {
    return encoded == null
        ? new Schema(List.of())
        : SchemaCodec.decode(Base64.getDecoder().decode(encoded), limits);
  }

  private Field typed(String key) {
    List<Field> named = declared.stream().filter(f -> f.getName().equals(key)).toList();
    if (named.isEmpty()) {
      named =
          declared.stream().filter(f -> Names.loose(f.getName()).equals(Names.loose(key))).toList();
    }
    if (named.size() == 1 && PartitionText.suits(named.get(0))) {
      return Fields.withNullable(Fields.withName(Layouts.plain(named.get(0)), key), true);
    }
    List<String> texts =
        source.parts().stream()
            .map(part -> part.partition().get(key))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (spell(texts, Long::valueOf)) {
      return Fields.nullable(key, new ArrowType.Int(Long.SIZE, true));
    }
    return Fields.nullable(
        key,
        spell(texts, LocalDate::parse)
            ? new ArrowType.Date(DateUnit.DAY)
            : ArrowType.Utf8.INSTANCE);
  }

  /** Whether each text is how its value prints. A postcode such as 01234 stays text. */
  private static boolean spell(List<String> texts, Function<String, Object> parser) {
    try {
      return !texts.isEmpty()
          && texts.stream().allMatch(text -> parser.apply(text).toString().equals(text));
    } catch (NumberFormatException | DateTimeException e) {
      return false;
    }
  }
}
