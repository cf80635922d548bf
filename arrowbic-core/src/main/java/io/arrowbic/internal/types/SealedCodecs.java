package io.arrowbic.internal.types;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.codec.nested.StructCodecs;
import io.arrowbic.internal.codec.nested.StructEncoder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.reflect.HibernateObjects;
import io.arrowbic.internal.reflect.Reflection;
import io.arrowbic.internal.util.Lazy;
import io.arrowbic.internal.util.Printable;
import io.arrowbic.value.ItemType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Writes and reads the struct of a sealed type. */
final class SealedCodecs {
  /**
   * A variant. One with no column has a codec all the same, which makes its objects from nothing.
   * It is not {@code writable} if the stored Field is older than it or its fields.
   */
  record Case(
      String name, Class<?> type, Codec<Object> codec, boolean hasColumn, boolean writable) {}

  private SealedCodecs() {}

  static Codec<Object> of(Field field, ItemType sealed, Codec<String> tag, List<Case> cases) {
    List<String> columns = Fields.childNames(field);
    Lazy<Layout> layout = new Lazy<>(() -> Layout.of(columns, tag, cases));
    Map<String, Integer> byName = new HashMap<>();
    cases.forEach(variant -> byName.put(variant.name, cases.indexOf(variant)));
    return Codec.of(
        field,
        buffers -> new VariantEncoder(buffers, field, sealed, cases, layout.get()),
        chunk -> {
          Decoder<String> tags =
              tag.decoder(chunk.children().get(columns.indexOf(ExtensionNames.TAG)));
          List<Decoder<Object>> decoders = new ArrayList<>(cases.size());
          for (Case variant : cases) {
            decoders.add(
                variant.codec.decoder(
                    variant.hasColumn
                        ? chunk.children().get(columns.indexOf(variant.name))
                        : Chunk.struct(chunk.length(), List.of())));
          }
          return row -> {
            String name = tags.get(row);
            Integer index = byName.get(name);
            return read(sealed, name, index == null ? null : decoders.get(index), row);
          };
        });
  }

  /**
   * What the encoders of one codec share: a codec for each column, and the column of each variant.
   */
  private record Layout(
      List<Codec<?>> codecs,
      IdentityHashMap<Class<?>, Integer> byClass,
      int tagColumn,
      List<Integer> columns) {
    static Layout of(List<String> names, Codec<String> tag, List<Case> cases) {
      IdentityHashMap<Class<?>, Integer> byClass = new IdentityHashMap<>();
      IntStream.range(0, cases.size()).forEach(i -> byClass.put(cases.get(i).type, i));
      return new Layout(
          names.stream().<Codec<?>>map(name -> VariantEncoder.codecOf(name, tag, cases)).toList(),
          byClass,
          names.indexOf(ExtensionNames.TAG),
          cases.stream().map(variant -> names.indexOf(variant.name)).toList());
    }
  }

  private static Object read(
      ItemType sealed, @Nullable String name, @Nullable Decoder<Object> decoder, int row) {
    if (decoder == null) {
      throw new MappingException(
          sealed + " has no variant " + Printable.value(name),
          "Add it to the sealed type, or read with no class.");
    }
    try {
      return StructCodecs.part(decoder.get(row));
    } catch (RuntimeException e) {
      throw MappingException.within("." + name, e);
    }
  }

  private static final class VariantEncoder extends StructEncoder<Object> {
    private final ItemType sealed;
    private final List<Case> cases;
    private final Layout layout;

    VariantEncoder(Buffers buffers, Field field, ItemType sealed, List<Case> cases, Layout layout) {
      super(buffers, field, layout.codecs);
      this.sealed = sealed;
      this.cases = cases;
      this.layout = layout;
    }

    private static Codec<?> codecOf(String column, Codec<String> tag, List<Case> cases) {
      return column.equals(ExtensionNames.TAG)
          ? tag
          : cases.stream()
              .filter(variant -> variant.name.equals(column))
              .findFirst()
              .orElseThrow(StructCodecs::readOnly)
              .codec;
    }

    @Override
    public void add(Object given) {
      Integer known = layout.byClass.get(Reflection.classOf(given));
      Object value = known != null ? given : HibernateObjects.unproxied(given);
      if (value != given) {
        known = layout.byClass.get(value.getClass());
      }
      int index = known != null ? known : cases.indexOf(parentCase(value));
      Case variant = cases.get(index);
      if (!variant.writable) {
        throw new MappingException(
            "the stored Field has no place for the variant " + variant.name,
            "Convert the items with as(...) first.");
      }
      int column = layout.columns.get(index);
      try {
        for (int i = 0; i < members.length; i++) {
          if (i == layout.tagColumn) {
            members[i].add(variant.name);
          } else if (i == column) {
            members[i].add(value);
          } else {
            members[i].skip();
          }
        }
      } catch (RuntimeException e) {
        throw MappingException.within("." + variant.name, e);
      }
      countRow();
    }

    /** For a subclass of a variant, whose own codec then says whether that can be stored. */
    private Case parentCase(Object value) {
      return cases.stream()
          .filter(variant -> variant.hasColumn && variant.type.isInstance(value))
          .findFirst()
          .orElseThrow(
              () ->
                  new MappingException(
                      "the value is a "
                          + value.getClass().getName()
                          + ", which is not a variant of "
                          + sealed,
                      "List it in subtypes(...) on the builder or in @JsonSubTypes, or make every class in the hierarchy sealed or final."));
    }
  }
}
