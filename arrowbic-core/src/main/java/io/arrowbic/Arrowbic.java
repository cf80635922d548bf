package io.arrowbic;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.TensorArray;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.Binding;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.TypeRules;
import io.arrowbic.internal.column.layout.ItemLayout;
import io.arrowbic.internal.compute.ops.LeafAssembler;
import io.arrowbic.internal.mapping.ArrayFactory;
import io.arrowbic.internal.mapping.Registry;
import io.arrowbic.internal.util.Facade;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.internal.vectors.VectorImporter;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.Tensor;
import io.arrowbic.value.TypeRef;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns records and POJOs into Arrow arrays. An instance is immutable and thread-safe, and has
 * nothing to close. Keep one, because it caches what it learns about each class.
 *
 * <pre>{@code
 * Arrowbic arrowbic = Arrowbic.create();
 * try (ArrowbicArray<Trade> array = arrowbic.array(trades)) {
 *   byte[] bytes = Ipc.of(arrowbic).toBytes(array);
 * }
 * }</pre>
 *
 * <p>A class that cannot be stored, or a value that would not come back equal, is refused with a
 * {@link io.arrowbic.error.MappingException} that names the field, the row and the remedy. Any
 * other refusal, such as of damaged vectors or for lack of memory, is an {@link
 * io.arrowbic.error.ArrowbicException}.
 */
@SuppressWarnings("exports") // The superclass is internal, and has no member that users can call.
public final class Arrowbic extends Facade<Binder> {

  private final ArrowbicBuilder settings;
  private final Registry registry;

  Arrowbic(ArrowbicBuilder settings, Registry registry) {
    super(registry);
    this.settings = settings;
    this.registry = registry;
  }

  /**
   * Returns an instance with the built-in types and the default settings, as {@code
   * builder().build()} does.
   */
  public static Arrowbic create() {
    return builder().build();
  }

  /**
   * Returns a builder with the default settings.
   *
   * @throws io.arrowbic.error.ArrowbicException if Jackson is older than 2.15
   */
  public static ArrowbicBuilder builder() {
    OldestJackson.check();
    return new ArrowbicBuilder();
  }

  /** Returns a builder with this instance's settings. */
  public ArrowbicBuilder newBuilder() {
    return new ArrowbicBuilder(settings);
  }

  /**
   * Encodes items into an array, which the caller closes. Their class is that of the first, or the
   * nearest sealed parent if they are of several. Name the class instead wherever the schema must
   * not depend on the items.
   *
   * @throws io.arrowbic.error.ArrowbicException if there is no item but null, or the items are
   *     generic collections or maps
   */
  public <T> ArrowbicArray<T> array(Iterable<? extends @Nullable T> items) {
    return items instanceof ArrowbicArray<?> array
        ? Unchecked.cast(array.slice(0, array.size()))
        : ItemInference.array(registry, items);
  }

  /** Returns an array of items of a class, which the caller closes. */
  public <T> ArrowbicArray<T> array(Class<T> type, Iterable<? extends @Nullable T> items) {
    return encode(ItemType.of(type), items);
  }

  /** Returns an array of items of a generic type, which the caller closes. */
  public <T> ArrowbicArray<T> array(TypeRef<T> type, Iterable<? extends @Nullable T> items) {
    return encode(ItemType.of(type.type()), items);
  }

  /**
   * Encodes values to an explicit Field. A value that the Field has no exact place for is an error.
   *
   * @param field the storage, with required and optional levels as declared
   * @param values maps, lists, JsonNodes, records or plain values
   * @return an array of regenerated items, which the caller closes
   */
  public ArrowbicArray<Object> array(Field field, Iterable<? extends @Nullable Object> values) {
    Field storage = Fields.toStorage(field);
    TypeRules.check(storage);
    Binding<Object> items = registry.forRegeneratedClasses(storage);
    return ArrayFactory.wrap(items, registry.forAnyValues(storage).encode(values));
  }

  /**
   * Returns an array of the tensors along a tensor's first axis, which the caller closes.
   *
   * @throws IllegalStateException if its rank is 0
   */
  public <E> TensorArray<E> array(Tensor<E> tensor) {
    ItemType type = ItemType.of(Tensor.class, List.of(ItemType.of(tensor.elementType())));
    ArrowbicArray<Tensor<E>> array = encode(type, tensor.unstack());
    return array instanceof TensorArray<E> tensors ? tensors : new TensorArray<>(array);
  }

  /**
   * Builds an array, which the caller closes, from every leaf column by its dotted path. No item is
   * made. A leaf is an array, such as {@code column} or {@code nested} gives, or any other values.
   * Only {@code Nested} leaves can make a parent null.
   */
  public <T> ArrowbicArray<T> fromLeaves(Class<T> type, Map<String, ? extends Iterable<?>> leaves) {
    return ArrayFactory.wrap(LeafAssembler.build(registry.<T>forClass(ItemType.of(type)), leaves));
  }

  /**
   * Builds items of a generic type from leaves. Those of a map are {@code key} and {@code value}.
   */
  public <T> ArrowbicArray<T> fromLeaves(
      TypeRef<T> type, Map<String, ? extends Iterable<?>> leaves) {
    return ArrayFactory.wrap(
        LeafAssembler.build(registry.<T>forClass(ItemType.of(type.type())), leaves));
  }

  /** Builds regenerated items of an explicit Field from leaves. */
  public ArrowbicArray<Object> fromLeaves(Field field, Map<String, ? extends Iterable<?>> leaves) {
    Field storage = Fields.toStorage(field);
    TypeRules.check(storage);
    return ArrayFactory.wrap(LeafAssembler.build(registry.forRegeneratedClasses(storage), leaves));
  }

  /**
   * Reads a root's rows, with no copy, as an array that the caller closes. Columns are matched to
   * the class as a file's are. {@link io.arrowbic.interop.Interop} says what may be done with the
   * root afterwards. It also takes vectors, readers and dictionaries, and goes the other way.
   */
  public <T> ArrowbicArray<T> wrap(VectorSchemaRoot root, Class<T> type) {
    return ArrayFactory.wrap(new VectorImporter(registry).wrap(root, ItemType.of(type)));
  }

  /** As {@link #wrap(VectorSchemaRoot, Class)}, with registered or regenerated classes. */
  public ArrowbicArray<Object> wrap(VectorSchemaRoot root) {
    return wrap(root, Object.class);
  }

  /** Returns the schema that items of a class are written with. */
  public Schema schema(Class<?> type) {
    return schema(TypeRef.of(type));
  }

  /** Returns the schema that items of a generic type are written with. */
  public Schema schema(TypeRef<?> type) {
    return ItemLayout.defaultSchema(registry.forClass(ItemType.of(type.type())).field());
  }

  private <T> ArrowbicArray<T> encode(ItemType type, Iterable<? extends @Nullable T> items) {
    Binding<T> binding = registry.forClass(type);
    return ArrayFactory.wrap(binding, binding.encode(items));
  }
}
