package io.arrowbic.internal.interop;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.arrowbic.internal.bind.Binder;
import io.arrowbic.internal.data.Fields;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.BaseRepeatedValueVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.ExtensionTypeRegistry;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** One of an instance's types in Arrow's global registry, or one column's form of it. */
public final class RegisteredType extends ArrowType.ExtensionType {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Binder binder;
  private final String name;
  private final ArrowType storage;
  private final String metadata;

  private RegisteredType(Binder binder, String name, ArrowType storage, String metadata) {
    this.binder = binder;
    this.name = name;
    this.storage = storage;
    this.metadata = metadata;
  }

  /** The types of an instance, apart from the canonical ones, which are not ours to claim. */
  public static Stream<RegisteredType> allOf(Binder binder) {
    return binder.extensionNames().stream()
        .filter(name -> !name.startsWith("arrow."))
        .map(name -> new RegisteredType(binder, name, ArrowType.Null.INSTANCE, ""));
  }

  /** Whether Arrow's registry has this instance's type under the name, and not another's. */
  public boolean isRegistered() {
    return ExtensionTypeRegistry.lookup(name) instanceof RegisteredType known
        && known.binder == binder;
  }

  Binder binder() {
    return binder;
  }

  @Override
  public ArrowType storageType() {
    return storage;
  }

  @Override
  public String extensionName() {
    return name;
  }

  @Override
  public boolean extensionEquals(ExtensionType other) {
    return other instanceof RegisteredType type
        && name.equals(type.name)
        && storage.equals(type.storage)
        && metadata.equals(type.metadata);
  }

  @Override
  public String serialize() {
    return metadata;
  }

  /** To throw here would fail the whole schema, so metadata that is not ours gives the storage. */
  @Override
  public ArrowType deserialize(ArrowType storageType, String serialized) {
    try {
      return JSON.readTree(serialized).isObject()
          ? new RegisteredType(binder, name, storageType, serialized)
          : storageType;
    } catch (JsonProcessingException e) {
      return storageType;
    }
  }

  @Override
  public FieldVector getNewVector(
      String vectorName, FieldType fieldType, BufferAllocator allocator) {
    FieldType plain =
        new FieldType(
            fieldType.isNullable(), storage, fieldType.getDictionary(), fieldType.getMetadata());
    // Arrow cannot copy a list that has an extension vector anywhere in its elements.
    boolean element = vectorName.equals(BaseRepeatedValueVector.DATA_VECTOR_NAME);
    if (element && storage instanceof ArrowType.Struct) {
      return new PlainStruct(vectorName, allocator, plain);
    }
    FieldVector vector = plain.createNewSingleVector(vectorName, allocator, null);
    return element ? vector : new ItemVector(vectorName, fieldType, vector);
  }

  private static final class PlainStruct extends StructVector {
    PlainStruct(String name, BufferAllocator allocator, FieldType type) {
      super(name, allocator, type, null);
    }

    @Override
    public void initializeChildrenFromFields(java.util.List<Field> children) {
      super.initializeChildrenFromFields(children.stream().map(Fields::toStorage).toList());
    }
  }
}
