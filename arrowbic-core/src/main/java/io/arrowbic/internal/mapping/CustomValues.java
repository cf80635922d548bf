package io.arrowbic.internal.mapping;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValueOrder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.binding.SealedTags;
import io.arrowbic.internal.column.field.Extensions;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.reflect.ClassFields;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.value.ItemType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Turns a value of a custom type into its storage's, and back, for one column. Only a type's codec
 * knows how, so each value is written aside and read again.
 */
final class CustomValues {
  private final Registry registry;
  private final TypeTable types;
  private final Field column;
  private final List<String> columnTypes;

  CustomValues(Registry registry, Field column) {
    this.registry = registry;
    this.types = registry.types();
    this.column = column;
    this.columnTypes = customTypes(column);
  }

  /** What a custom type stores for a value; null if none does, or the column is another's. */
  @Nullable Object toStorage(Object value) {
    Binding<Object> own = bindingOf(value);
    if (own == null
        && !TreeType.kinds(column).isEmpty()
        && ClassFields.isPlainObject(value.getClass())) {
      own = treeOf(value);
    }
    return own == null || isForeign(own) ? null : stored(value, own);
  }

  /** The same for a leaf, which a built-in type may stand for too, as with {@code @JsonValue}. */
  @Nullable Object toLeaf(Object value) {
    if (bindingOf(value) != null) {
      return toStorage(value);
    }
    Binding<Object> own;
    try {
      own = registry.forClass(ItemType.of(registry.declaredClass(Reflection.classOf(value))));
    } catch (MappingException unsupported) {
      // No type stands for the value, and the caller says that it does not suit the column.
      return null;
    }
    return own.field().getChildren().isEmpty() ? stored(value, own) : null;
  }

  /** The binding of a recursive value: that of its hierarchy, if the column holds that. */
  private Binding<Object> treeOf(Object value) {
    Class<?> own = registry.declaredClass(value.getClass());
    boolean variants = SealedTags.of(TreeType.kinds(column).get(0), registry) != null;
    return registry.forClass(
        ItemType.of(
            variants
                ? registry.classes().hierarchies().parents(own).stream()
                    .reduce((nearer, further) -> further)
                    .orElse(own)
                : own));
  }

  private Object stored(Object value, Binding<Object> own) {
    Field storage = own.field();
    while (types.isCustom(storage)) {
      storage = Extensions.unwrap(storage);
    }
    return convey(value, own.codec(), reader(registry.classless(storage), storage));
  }

  /** What the column's type makes of a value of its storage; null if it is of no such type. */
  @Nullable Object fromStorage(Object value, ItemType type) {
    if (columnTypes.isEmpty() && !(registry.order(column) instanceof ValueOrder.Numbered)) {
      return null;
    }
    Binding<Object> own = bindingOf(value);
    Field plain = Layouts.plain(column);
    return own != null && isForeign(own)
        ? null
        : convey(
            value, registry.forAnyValues(Extensions.unwrap(plain)).codec(), reader(type, plain));
  }

  private @Nullable Binding<Object> bindingOf(Object value) {
    return types
        .customClass(value.getClass())
        .map(type -> registry.forClass(ItemType.of(type)))
        .orElse(null);
  }

  /** Two custom types may share a storage and mean different things by it. */
  private boolean isForeign(Binding<Object> own) {
    return !columnTypes.isEmpty() && !columnTypes.contains(Fields.extensionName(own.field()));
  }

  private List<String> customTypes(Field field) {
    List<String> names = new ArrayList<>();
    for (Field at = field; types.isCustom(at); at = Extensions.unwrap(at)) {
      names.add(Fields.extensionName(at));
    }
    return names;
  }

  private Codec<Object> reader(ItemType type, Field field) {
    return registry.bound(new BindTrace.Target(type, true), field).codec();
  }

  private Object convey(Object value, Codec<Object> from, Codec<Object> to) {
    try (Buffers aside = registry.memory().newBuffers()) {
      Encoder<Object> encoder = from.encoder(aside);
      encoder.add(value);
      return requireNonNull(to.decoder(encoder.finish()).get(0));
    }
  }
}
