package io.arrowbic.internal.vectors;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.value.ItemType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.BaseRepeatedValueVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * The storage, metadata and item type that a bound {@code ArrowbicType} carries.
 *
 * @param binder that of the instance which the type belongs to, if it belongs to one
 * @param children the storage's, where they are known
 * @param item the type of the items, or {@code Object} to choose it for each Field
 */
public record TypeAttachment(
    @Nullable Binder binder,
    ArrowType storage,
    String metadata,
    List<Field> children,
    Supplier<ItemType> item) {
  private static final ItemType ANY = ItemType.of(Object.class);
  static final TypeAttachment NONE = unbound(null);

  public static TypeAttachment unbound(@Nullable Binder binder) {
    return new TypeAttachment(binder, ArrowType.Null.INSTANCE, "", List.of(), () -> ANY);
  }

  public static TypeAttachment of(AttachableType type) {
    return type.attachment;
  }

  /** A copy of a type that has this attachment. */
  public <A extends AttachableType> A attachTo(A type) {
    return Unchecked.cast(type.copyWith(this));
  }

  /**
   * The attachment for a column that Arrow has read. Arrow gives its type and metadata, but no
   * children.
   */
  public TypeAttachment forStored(ArrowType storedType, String storedMetadata) {
    boolean same = storage.equals(storedType) && metadata.equals(storedMetadata);
    return new TypeAttachment(
        binder, storedType, storedMetadata, List.of(), same ? item : () -> ANY);
  }

  public FieldVector newVector(String name, FieldType type, BufferAllocator allocator) {
    FieldType plain =
        new FieldType(type.isNullable(), storage, type.getDictionary(), type.getMetadata());
    // Arrow cannot copy a list that has an extension vector anywhere in its elements.
    boolean element = name.equals(BaseRepeatedValueVector.DATA_VECTOR_NAME);
    if (element && storage instanceof ArrowType.Struct) {
      return new PlainStruct(name, allocator, plain);
    }
    FieldVector vector = plain.createNewSingleVector(name, allocator, null);
    return element ? vector : new ItemVector(name, type, vector, this);
  }

  private static final class PlainStruct extends StructVector {
    PlainStruct(String name, BufferAllocator allocator, FieldType type) {
      super(name, allocator, type, null);
    }

    @Override
    public void initializeChildrenFromFields(List<Field> children) {
      super.initializeChildrenFromFields(children.stream().map(Fields::toStorage).toList());
    }
  }
}
