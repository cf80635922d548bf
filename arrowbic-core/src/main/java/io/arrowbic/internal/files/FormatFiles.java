package io.arrowbic.internal.files;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.array.Reshape;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bytes.BytesChannel;
import io.arrowbic.internal.bytes.Spool;
import io.arrowbic.internal.bytes.StreamChannel;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.files.format.FormatSettings;
import io.arrowbic.internal.files.read.ReadSource;
import io.arrowbic.internal.files.write.WriteTarget;
import io.arrowbic.internal.util.MemoryAdvice;
import io.arrowbic.io.FileInfo;
import io.arrowbic.io.ItemFiles;
import io.arrowbic.io.ItemReader;
import io.arrowbic.io.ItemWriter;
import io.arrowbic.io.ReadOptions;
import io.arrowbic.io.WriteOptions;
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
public final class FormatFiles extends ItemFiles {
  private static final String BYTES = "the bytes";
  private static final String STREAM = "the stream";

  private final FormatSettings settings;
  private final FileCalls calls;

  public FormatFiles(FormatSettings settings) {
    super(null);
    this.settings = settings;
    this.calls = new FileCalls(settings);
  }

  @Override
  public ItemFiles with(ReadOptions options) {
    return new FormatFiles(settings.with(options));
  }

  @Override
  public ItemFiles with(WriteOptions options) {
    return new FormatFiles(settings.with(options));
  }

  @Override
  public void write(Path path, ArrowbicArray<?> array) {
    calls.write(WriteTarget.of(path, settings), array);
  }

  @Override
  public <T> void write(Path path, TypeRef<T> type, Iterable<? extends T> items) {
    calls.write(WriteTarget.of(path, settings), ItemType.of(type.type()), items);
  }

  @Override
  public <T> ItemWriter<T> writer(Path path, TypeRef<T> type) {
    return calls.writer(WriteTarget.of(path, settings), ItemType.of(type.type()));
  }

  @Override
  public ItemWriter<Object> writer(Path path, Field field) {
    return calls.writer(WriteTarget.of(path, settings), field);
  }

  @Override
  public <T> ArrowbicArray<T> read(Path path, TypeRef<T> type) {
    return calls.read(ReadSource.of(path, settings), ItemType.of(type.type()));
  }

  @Override
  public <T> ItemReader<T> reader(Path path, TypeRef<T> type) {
    return calls.reader(ReadSource.of(path, settings), ItemType.of(type.type()));
  }

  @Override
  public ItemReader<Object> reader(List<Path> paths) {
    return calls.reader(
        ReadSource.ofAll(paths.stream().map(path -> ReadSource.of(path, settings)).toList()), null);
  }

  @Override
  public FileInfo info(Path path) {
    return Inspection.of(
        settings.with(ReadOptions.DEFAULTS.withLimits(settings.reading().limits())), path);
  }

  @Override
  public void reshape(Path source, Path target, Reshape... changes) {
    FileReshape.run(settings, source, target, List.of(changes));
  }

  @Override
  public byte[] toBytes(ArrowbicArray<?> array) {
    BytesChannel out = new BytesChannel();
    try {
      calls.write(target(BYTES, out), array);
      return out.toArray();
    } catch (ArrowbicException | OutOfMemoryError e) {
      Failures.checkMemory(e, MemoryAdvice.BYTES, "write", BYTES);
      throw e;
    }
  }

  @Override
  public <T> ArrowbicArray<T> fromBytes(byte[] bytes, TypeRef<T> type) {
    Objects.requireNonNull(bytes, "bytes");
    return calls.read(
        ReadSource.of(
            BYTES,
            () -> settings.engine().open(bytes, settings.reading().limits(), settings.memory())),
        ItemType.of(type.type()));
  }

  @Override
  public void write(OutputStream out, ArrowbicArray<?> array) {
    calls.write(target(out), array);
  }

  @Override
  public <T> void write(OutputStream out, TypeRef<T> type, Iterable<? extends T> items) {
    calls.write(target(out), ItemType.of(type.type()), items);
  }

  @Override
  public <T> ItemWriter<T> writer(OutputStream out, TypeRef<T> type) {
    return calls.writer(target(out), ItemType.of(type.type()));
  }

  @Override
  public ItemWriter<Object> writer(OutputStream out, Field field) {
    return calls.writer(target(out), field);
  }

  @Override
  public <T> ArrowbicArray<T> read(InputStream in, TypeRef<T> type) {
    return calls.read(source(in), ItemType.of(type.type()));
  }

  @Override
  public <T> ItemReader<T> reader(InputStream in, TypeRef<T> type) {
    return calls.reader(source(in), ItemType.of(type.type()));
  }

  private WriteTarget target(OutputStream out) {
    return target(STREAM, new StreamChannel(Objects.requireNonNull(out, "out")));
  }

  private WriteTarget target(String name, WritableByteChannel out) {
    if (!settings.writing().partitions().isEmpty()) {
      throw new IllegalArgumentException("Partitions need the path of a directory");
    }
    return new WriteTarget(
        name,
        false,
        schema ->
            settings
                .engine()
                .create(
                    out,
                    null,
                    Spool.temporaryDirectory(),
                    schema,
                    settings.writing(),
                    settings.memory()));
  }

  private ReadSource source(InputStream in) {
    Objects.requireNonNull(in, "in");
    return ReadSource.ofStream(
        STREAM,
        () -> settings.engine().open(in, false, settings.reading().limits(), settings.memory()));
  }
}
