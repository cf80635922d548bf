package io.arrowbic.io;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.Reshape;
import io.arrowbic.internal.util.Unchecked;
import io.arrowbic.value.TypeRef;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * The calls that {@code Ipc} and {@code Parquet} share. Immutable and thread-safe.
 *
 * <p>A path to read is a file or a directory. A write is atomic: if it fails, or the process dies,
 * the target stays as it was. It makes one file, unless the path is a directory or the options ask
 * for partitions or to append. Missing parent directories are made. A path may be of any file
 * system. The caller's streams are flushed, and never closed.
 */
public abstract class ItemFiles {
  /** For subclasses. */
  protected ItemFiles() {}

  /** Returns this format with other options for reading. */
  public abstract ItemFiles with(ReadOptions options);

  /** Returns this format with other options for writing. */
  public abstract ItemFiles with(WriteOptions options);

  /** Writes an array, which the caller keeps. */
  public abstract void write(Path path, ArrowbicArray<?> array);

  /** Writes items as they are iterated, in bounded memory. */
  public final <T> void write(Path path, Class<T> type, Iterable<? extends T> items) {
    write(path, ref(type), items);
  }

  /** Writes items of a generic type as they are iterated, in bounded memory. */
  public abstract <T> void write(Path path, TypeRef<T> type, Iterable<? extends T> items);

  /** Returns a writer of a class's items, which the caller commits and closes. */
  public final <T> ItemWriter<T> writer(Path path, Class<T> type) {
    return writer(path, ref(type));
  }

  /** Returns a writer of a generic type's items, which the caller commits and closes. */
  public abstract <T> ItemWriter<T> writer(Path path, TypeRef<T> type);

  /**
   * Starts a write with no class, such as that of another reader's batches.
   *
   * @param path the target
   * @param field the items' Field, as an array or a reader gives it
   * @return a writer of arrays of that Field, and of maps, lists and records that fit it
   */
  public abstract ItemWriter<Object> writer(Path path, Field field);

  /**
   * Returns all items, of registered or regenerated classes, in an array that the caller closes.
   */
  public final ArrowbicArray<Object> read(Path path) {
    return read(path, Object.class);
  }

  /** Returns all items as a class, in an array that the caller closes. */
  public final <T> ArrowbicArray<T> read(Path path, Class<T> type) {
    return read(path, ref(type));
  }

  /** Returns all items as a generic type, in an array that the caller closes. */
  public abstract <T> ArrowbicArray<T> read(Path path, TypeRef<T> type);

  /** Returns a reader of items of registered or regenerated classes, which the caller closes. */
  public final ItemReader<Object> reader(Path path) {
    return reader(path, Object.class);
  }

  /** Returns a reader of a class's items, which the caller closes. */
  public final <T> ItemReader<T> reader(Path path, Class<T> type) {
    return reader(path, ref(type));
  }

  /** Returns a reader of a generic type's items, which the caller closes. */
  public abstract <T> ItemReader<T> reader(Path path, TypeRef<T> type);

  /**
   * Reads several files or directories as one, with their columns merged as those of a directory
   * are.
   *
   * @param paths at least one
   * @return a reader of items of registered or regenerated classes, which the caller closes
   */
  public abstract ItemReader<Object> reader(List<Path> paths);

  /**
   * Describes a file or a directory from its footers and headers. It decodes the values only of a
   * column on whose type the files disagree. Of the options for reading, only the limits count.
   */
  public abstract FileInfo info(Path path);

  /**
   * Copies items into another layout, in bounded memory. The source is read once for each change
   * that has to scan it, and once more to write. Its user metadata and item column carry over.
   *
   * @param source a file or a directory
   * @param target where to write, which may be the source
   * @param changes the changes, in order
   */
  public abstract void reshape(Path source, Path target, Reshape... changes);

  /** Returns an array, which the caller keeps, as bytes. */
  public abstract byte[] toBytes(ArrowbicArray<?> array);

  /**
   * Returns the items, of registered or regenerated classes, in an array that the caller closes.
   */
  public final ArrowbicArray<Object> fromBytes(byte[] bytes) {
    return fromBytes(bytes, Object.class);
  }

  /** Returns the items as a class, in an array that the caller closes. */
  public final <T> ArrowbicArray<T> fromBytes(byte[] bytes, Class<T> type) {
    return fromBytes(bytes, ref(type));
  }

  /** Returns the items as a generic type, in an array that the caller closes. */
  public abstract <T> ArrowbicArray<T> fromBytes(byte[] bytes, TypeRef<T> type);

  /** Writes an array, which the caller keeps, to a stream. */
  public abstract void write(OutputStream out, ArrowbicArray<?> array);

  /** Writes items to a stream as they are iterated, in bounded memory. */
  public final <T> void write(OutputStream out, Class<T> type, Iterable<? extends T> items) {
    write(out, ref(type), items);
  }

  /** Writes items of a generic type to a stream as they are iterated, in bounded memory. */
  public abstract <T> void write(OutputStream out, TypeRef<T> type, Iterable<? extends T> items);

  /**
   * Returns a writer of a class's items. With no commit the stream has no end, and reads as cut.
   */
  public final <T> ItemWriter<T> writer(OutputStream out, Class<T> type) {
    return writer(out, ref(type));
  }

  /** Returns a writer of a generic type's items, which the caller commits and closes. */
  public abstract <T> ItemWriter<T> writer(OutputStream out, TypeRef<T> type);

  /** Returns a writer of arrays and values of a Field, which the caller commits and closes. */
  public abstract ItemWriter<Object> writer(OutputStream out, Field field);

  /**
   * Returns all items, of registered or regenerated classes, in an array that the caller closes.
   */
  public final ArrowbicArray<Object> read(InputStream in) {
    return read(in, Object.class);
  }

  /** Returns all items as a class, in an array that the caller closes. */
  public final <T> ArrowbicArray<T> read(InputStream in, Class<T> type) {
    return read(in, ref(type));
  }

  /** Returns all items as a generic type, in an array that the caller closes. */
  public abstract <T> ArrowbicArray<T> read(InputStream in, TypeRef<T> type);

  /** Returns a reader of items of registered or regenerated classes, which the caller closes. */
  public final ItemReader<Object> reader(InputStream in) {
    return reader(in, Object.class);
  }

  /** Returns a reader of a class's items, which the caller closes. */
  public final <T> ItemReader<T> reader(InputStream in, Class<T> type) {
    return reader(in, ref(type));
  }

  /**
   * Returns a reader of a generic type's items, which the caller closes. Parquet and IPC's file
   * format have their index at the end, so such a stream is first read whole, into a temporary
   * file.
   */
  public abstract <T> ItemReader<T> reader(InputStream in, TypeRef<T> type);

  private static <T> TypeRef<T> ref(Class<T> type) {
    return Unchecked.cast(TypeRef.of(type));
  }
}
