package io.arrowbic.internal.column.field;

import io.arrowbic.error.MappingException;
import io.arrowbic.internal.util.Recent;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.ArrowType.ExtensionType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Makes and alters Fields.
 *
 * <p>Inside Arrowbic a Field's type is never an {@code ExtensionType}: the extension is in its
 * metadata. A dictionary-encoded Field has the type and children of its values, as in an IPC
 * message, not those of its indices.
 */
public final class Fields {
  public static final String EXTENSION_NAME = ExtensionType.EXTENSION_METADATA_KEY_NAME;
  public static final String EXTENSION_METADATA = ExtensionType.EXTENSION_METADATA_KEY_METADATA;

  /** Marks a timestamp read from Parquet's INT96, which may be an instant or a local time. */
  public static final String INT96 = "arrowbic:int96";

  /** The zone in which an INT96 column's writer turned local times into instants, if not UTC. */
  public static final String INT96_ZONE = "arrowbic:int96_zone";

  /** Names the type of a sound column that cannot be read. The Field has only its layout. */
  private static final String UNREADABLE = "arrowbic:unreadable";

  private static final Recent<Field, Map<String, Integer>> INDICES = new Recent<>();

  private Fields() {}

  /** Marks a Field whose real type we cannot read, so that only a read of it fails. */
  public static Field unreadable(Field layout, String type) {
    return withEntry(layout, UNREADABLE, type);
  }

  /** The type that {@link #unreadable} gave this level of a Field, or the empty string. */
  public static String unreadableType(Field field) {
    return field.getMetadata().getOrDefault(UNREADABLE, "");
  }

  /** Fails if this level of a Field is {@link #unreadable}. */
  public static void requireReadable(Field field) {
    if (!unreadableType(field).isEmpty()) {
      throw new MappingException(
          "the column is of type " + unreadableType(field) + ", which Arrowbic cannot read",
          "Leave it out of the class, name the others with withColumns or --columns, or write it with another type.");
    }
  }

  public static Field withEntry(Field field, String key, String value) {
    Map<String, String> all = new HashMap<>(field.getMetadata());
    all.put(key, value);
    return withMetadata(field, all);
  }

  public static Field nullable(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.nullable(type), List.of(children));
  }

  public static Field required(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.notNullable(type), List.of(children));
  }

  public static Field struct(String name, List<Field> children) {
    return new Field(name, FieldType.nullable(ArrowType.Struct.INSTANCE), children);
  }

  public static Field withName(Field field, String name) {
    return new Field(name, field.getFieldType(), field.getChildren());
  }

  public static Field withChildren(Field field, List<Field> children) {
    return new Field(field.getName(), field.getFieldType(), children);
  }

  public static Field withNullable(Field field, boolean nullable) {
    return with(field, nullable, field.getType(), field.getMetadata());
  }

  public static Field withType(Field field, ArrowType type) {
    return with(field, field.isNullable(), type, field.getMetadata());
  }

  public static Field withDictionary(Field field, @Nullable DictionaryEncoding encoding) {
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), encoding, field.getMetadata()),
        field.getChildren());
  }

  public static Field withMetadata(Field field, Map<String, String> metadata) {
    return with(field, field.isNullable(), field.getType(), metadata);
  }

  public static Field withExtension(Field field, String name, String metadata) {
    Map<String, String> all = new HashMap<>(field.getMetadata());
    all.put(EXTENSION_NAME, name);
    all.put(EXTENSION_METADATA, metadata);
    return withMetadata(field, all);
  }

  public static Field withoutExtension(Field field) {
    Map<String, String> rest = new HashMap<>(field.getMetadata());
    rest.remove(EXTENSION_NAME);
    rest.remove(EXTENSION_METADATA);
    return withMetadata(field, rest);
  }

  /** The extension's name, or the empty string. */
  public static String extensionName(Field field) {
    return Objects.requireNonNullElse(field.getMetadata().get(EXTENSION_NAME), "");
  }

  /** The extension's metadata, or the empty string. */
  public static String extensionMetadata(Field field) {
    return Objects.requireNonNullElse(field.getMetadata().get(EXTENSION_METADATA), "");
  }

  /** Brings a Field from outside into the form described above, and gives each level a name. */
  public static Field toStorage(Field field) {
    Field own =
        new Field(
            Objects.requireNonNullElse(field.getName(), ""),
            field.getFieldType(),
            field.getChildren().stream().map(Fields::toStorage).toList());
    return field.getType() instanceof ExtensionType extension
        ? withExtension(
            withType(own, extension.storageType()),
            extension.extensionName(),
            extension.serialize())
        : own;
  }

  public static List<String> childNames(Field field) {
    return field.getChildren().stream().map(Field::getName).toList();
  }

  /** The index of the first child of a name, or -1. */
  public static int indexOf(Field field, String name) {
    return INDICES
        .get(
            field,
            () -> {
              Map<String, Integer> indices = new HashMap<>();
              for (int i = field.getChildren().size() - 1; i >= 0; i--) {
                indices.put(field.getChildren().get(i).getName(), i);
              }
              return indices;
            })
        .getOrDefault(name, -1);
  }

  /** For each child of {@code to}, its index among the children of {@code from}, or -1. */
  public static int[] matches(Field from, Field to) {
    if (!(to.getType() instanceof ArrowType.Struct)) {
      return IntStream.range(0, to.getChildren().size()).toArray();
    }
    Map<String, Queue<Integer>> byName = new HashMap<>();
    List<String> names = childNames(from);
    for (int i = 0; i < names.size(); i++) {
      byName.computeIfAbsent(names.get(i), name -> new ArrayDeque<>()).add(i);
    }
    return childNames(to).stream()
        .map(byName::get)
        .mapToInt(found -> found == null || found.isEmpty() ? -1 : found.remove())
        .toArray();
  }

  /**
   * A child of {@code from}. A map's key and value match by position, so they take the names that
   * {@code to} has.
   */
  public static Field counterpart(Field from, int index, Field to, int toIndex) {
    Field child = from.getChildren().get(index);
    if (!(from.getType() instanceof ArrowType.Map)) {
      return child;
    }
    List<String> names = childNames(to.getChildren().get(toIndex));
    return withChildren(
        child,
        IntStream.range(0, names.size())
            .mapToObj(i -> withName(child.getChildren().get(i), names.get(i)))
            .toList());
  }

  private static Field with(
      Field field, boolean nullable, ArrowType type, Map<String, String> metadata) {
    return new Field(
        field.getName(),
        new FieldType(nullable, type, field.getDictionary(), metadata),
        field.getChildren());
  }
}
