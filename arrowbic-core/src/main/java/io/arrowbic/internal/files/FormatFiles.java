package io.arrowbic.internal.files;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.Reshape;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bytes.BytesChannel;
import io.arrowbic.internal.bytes.Spool;
import io.arrowbic.internal.bytes.StreamChannel;
import io.arrowbic.internal.column.Failures;
import io.arrowbic.internal.util.MemoryAdvice;
import io.arrowbic.io.FileInfo;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.value.ItemType;
import io.arrowbic.value.TypeRef;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;

/** The calls on paths, bytes and streams, for any format. */
public abstract class FormatFiles extends ItemFiles {
  private static final String BYTES = "the bytes";
  private static final String STREAM = "the stream";

  private final ConfiguredFormat format;

  protected FormatFiles(ConfiguredFormat format) {
    this.format = format;
  }

  @Override
  public final void write(Path path, ArrowbicArray<?> array) {
    format.write(format.target(path), array);
  }

  @Override
  public final <T> void write(Path path, TypeRef<T> type, Iterable<? extends T> items) {
    format.write(format.target(path), ItemType.of(type.type()), items);
  }

  @Override
  public final <T> ItemWriter<T> writer(Path path, TypeRef<T> type) {
    return format.writer(format.target(path), ItemType.of(type.type()));
  }

  @Override
  public final ItemWriter<Object> writer(Path path, Field field) {
    return format.writer(format.target(path), field);
  }

  @Override
  public final <T> ArrowbicArray<T> read(Path path, TypeRef<T> type) {
    return format.read(format.source(path), ItemType.of(type.type()));
  }

  @Override
  public final <T> ItemReader<T> reader(Path path, TypeRef<T> type) {
    return format.reader(format.source(path), ItemType.of(type.type()));
  }

  @Override
  public final ItemReader<Object> reader(List<Path> paths) {
    return format.reader(ReadSource.ofAll(paths.stream().map(format::source).toList()), null);
  }

  @Override
  public final FileInfo info(Path path) {
    return Inspection.of(
        format.with(ReadOptions.DEFAULTS.withLimits(format.reading().limits())), path);
  }

  @Override
  public final void reshape(Path source, Path target, Reshape... changes) {
    FileReshape.run(format, source, target, List.of(changes));
  }

  @Override
  public final byte[] toBytes(ArrowbicArray<?> array) {
    BytesChannel out = new BytesChannel();
    try {
      format.write(target(BYTES, out), array);
      return out.toArray();
    } catch (ArrowbicException | OutOfMemoryError e) {
      Failures.checkMemory(e, MemoryAdvice.BYTES, "write", BYTES);
      throw e;
    }
  }

  @Override
  public final <T> ArrowbicArray<T> fromBytes(byte[] bytes, TypeRef<T> type) {
    Objects.requireNonNull(bytes, "bytes");
    return format.read(
        ReadSource.of(
            BYTES, () -> format.format().open(bytes, format.reading().limits(), format.memory())),
        ItemType.of(type.type()));
  }

  @Override
  public final void write(OutputStream out, ArrowbicArray<?> array) {
    format.write(target(out), array);
  }

  @Override
  public final <T> void write(OutputStream out, TypeRef<T> type, Iterable<? extends T> items) {
    format.write(target(out), ItemType.of(type.type()), items);
  }

  @Override
  public final <T> ItemWriter<T> writer(OutputStream out, TypeRef<T> type) {
    return format.writer(target(out), ItemType.of(type.type()));
  }

  @Override
  public final ItemWriter<Object> writer(OutputStream out, Field field) {
    return format.writer(target(out), field);
  }

  @Override
  public final <T> ArrowbicArray<T> read(InputStream in, TypeRef<T> type) {
    return format.read(source(in), ItemType.of(type.type()));
  }

  @Override
  public final <T> ItemReader<T> reader(InputStream in, TypeRef<T> type) {
    return format.reader(source(in), ItemType.of(type.type()));
  }

  private WriteTarget target(OutputStream out) {
    return target(STREAM, new StreamChannel(Objects.requireNonNull(out, "out")));
  }

  private WriteTarget target(String name, WritableByteChannel out) {
    if (!format.writing().partitions().isEmpty()) {
      throw new IllegalArgumentException("Partitions need the path of a directory");
    }
    return new WriteTarget(
        name,
        false,
        schema ->
            format
                .format()
                .create(
                    out,
                    null,
                    Spool.temporaryDirectory(),
                    schema,
                    format.writing(),
                    format.memory()));
  }

  private ReadSource source(InputStream in) {
    Objects.requireNonNull(in, "in");
    return ReadSource.ofStream(
        STREAM, () -> format.format().open(in, false, format.reading().limits(), format.memory()));
  }
}
