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
 */
@SuppressWarnings("exports") // The parent shows users nothing.
public final class Arrowbic extends Facade<Binder> {

  private final ArrowbicBuilder settings;
  private final Registry registry;

  Arrowbic(ArrowbicBuilder settings, Registry registry) {
    super(registry);
    this.settings = settings;
    this.registry = registry;
  }

  /** Returns an instance with the built-in types and the default settings. */
  public static Arrowbic create() {
    return builder().build();
  }

  /** Returns a builder with the default settings. It fails if Jackson is older than 2.15. */
  public static ArrowbicBuilder builder() {
    OldestJackson.check();
    return new ArrowbicBuilder();
  }

  /** Returns a builder with this instance's settings. */
  public ArrowbicBuilder newBuilder() {
    return new ArrowbicBuilder(settings);
  }

  /**
   * Encodes items, and takes their class from them: that of the first, or the nearest sealed parent
   * if they are of several. Name the class instead wherever the schema must not depend on the
   * items.
   *
   * @param <T> the item type
   * @param items at least one that is not null
   * @return an array, which the caller closes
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

  /** Returns an array of the tensors along a tensor's first axis, which the caller closes. */
  public <E> TensorArray<E> array(Tensor<E> tensor) {
    ItemType type = ItemType.of(Tensor.class, List.of(ItemType.of(tensor.elementType())));
    ArrowbicArray<Tensor<E>> array = encode(type, tensor.unstack());
    return array instanceof TensorArray<E> tensors ? tensors : new TensorArray<>(array);
  }

  /**
   * Builds items from their leaf columns, with no item made. A leaf is an array, such as {@code
   * column} or {@code nested} gives, or any other values. Only {@code Nested} leaves can make a
   * parent null.
   *
   * @param <T> the item type
   * @param type the items' class
   * @param leaves every column of the items, by its dotted path
   * @return an array, which the caller closes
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
   * Reads a root's rows as items, with no copy. {@code io.arrowbic.interop.Interop} also takes
   * vectors, readers and dictionaries, and goes the other way.
   *
   * @param <T> the item type
   * @param root it may be closed, cleared, allocated or loaded anew afterwards, but not written in
   *     place with {@code set} or {@code reset}. Its allocator must outlive the array.
   * @param type the class, to which the columns are matched as a file's are
   * @return an array, which the caller closes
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
    return ItemLayout.defaultSchema(registry.forClass(ItemType.of(type)).field());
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
