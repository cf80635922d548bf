package io.arrowbic.internal.vectors;

import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.column.field.Fields;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.util.hash.ArrowBufHasher;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.CallBack;
import org.apache.arrow.vector.util.TransferPair;
import org.jspecify.annotations.Nullable;

/**
 * A column of a registered type, whose {@link #getObject} is the item. All below it is plain. Its
 * parent class would give the storage's Field and transfer pairs, and so lose the type.
 */
final class ItemVector extends ExtensionTypeVector<FieldVector> {
  private final FieldType fieldType;

  private final TypeAttachment type;

  ItemVector(String name, FieldType fieldType, FieldVector storage, TypeAttachment type) {
    super(name, storage.getAllocator(), storage);
    this.fieldType = fieldType;
    this.type = type;
    if (!type.children().isEmpty()) {
      storage.initializeChildrenFromFields(type.children());
    }
  }

  @Override
  public Field getField() {
    return new Field(getName(), fieldType, getUnderlyingVector().getField().getChildren());
  }

  @Override
  public void initializeChildrenFromFields(List<Field> children) {
    // A type that knows its children has made them already.
    if (type.children().isEmpty()) {
      super.initializeChildrenFromFields(children.stream().map(Fields::toStorage).toList());
    }
  }

  /** The storage may change at any time, so each call wraps its one row afresh. */
  @Override
  public @Nullable Object getObject(int index) {
    Field field = getField();
    Binder binder = type.binder();
    if (binder == null || isNull(index) || hasDictionary(field)) {
      return getUnderlyingVector().getObject(index);
    }
    VectorImporter imports = new VectorImporter(binder);
    TransferPair pair = getUnderlyingVector().getTransferPair(getAllocator());
    try (FieldVector row = (FieldVector) pair.getTo()) {
      pair.splitAndTransfer(index, 1);
      try (BoundColumn<Object> item = imports.wrap(row, field, type.item().get())) {
        return item.iterator().next();
      }
    }
  }

  /** A vector cannot reach the dictionaries of its children. */
  private static boolean hasDictionary(Field field) {
    return field.getDictionary() != null
        || field.getChildren().stream().anyMatch(ItemVector::hasDictionary);
  }

  @Override
  public TransferPair getTransferPair(BufferAllocator target) {
    return getTransferPair(getName(), target);
  }

  @Override
  public TransferPair getTransferPair(String name, BufferAllocator target) {
    Field field = Fields.withName(getField(), name);
    return makeTransferPair(field.createVector(target));
  }

  @Override
  public TransferPair getTransferPair(String name, BufferAllocator target, CallBack callBack) {
    return getTransferPair(name, target);
  }

  @Override
  public TransferPair getTransferPair(Field field, BufferAllocator target) {
    return getTransferPair(field.getName(), target);
  }

  @Override
  public TransferPair getTransferPair(Field field, BufferAllocator target, CallBack callBack) {
    return getTransferPair(field.getName(), target);
  }

  @Override
  public void copyFrom(int fromIndex, int thisIndex, ValueVector from) {
    getUnderlyingVector().copyFrom(fromIndex, thisIndex, storage(from));
  }

  @Override
  public void copyFromSafe(int fromIndex, int thisIndex, ValueVector from) {
    getUnderlyingVector().copyFromSafe(fromIndex, thisIndex, storage(from));
  }

  // Arrow's own getStorageVector is missing from the Arrow 19 that Spark brings.
  private static ValueVector storage(ValueVector vector) {
    return vector instanceof ExtensionTypeVector<?> typed ? typed.getUnderlyingVector() : vector;
  }

  @Override
  public int hashCode(int index) {
    return getUnderlyingVector().hashCode(index);
  }

  @Override
  public int hashCode(int index, ArrowBufHasher hasher) {
    return getUnderlyingVector().hashCode(index, hasher);
  }
}
