package io.arrowbic.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/**
 * A store with the rules of S3 behind AWS's provider, and a clock that a test sets. It has no
 * directories and no conditions, a file appears when it is closed, a move is a copy and a deletion,
 * and each read is a request of its own.
 */
public final class Bucket extends WatchedStore {
  private final NavigableMap<String, Entry> objects = new ConcurrentSkipListMap<>();
  private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

  /** The keys that the calling thread has rights to. */
  volatile Predicate<String> allowed = key -> true;

  /** As with Google's provider, the start of some keys has the attributes of a directory. */
  boolean showsPrefixes;

  /** Whether even an empty object is copied in two requests, as a large one is. */
  boolean copiesInSteps;

  private record Entry(ByteBuffer content, FileTime lastModifiedTime, boolean isDirectory)
      implements BasicFileAttributes {
    @Override
    public FileTime lastAccessTime() {
      return lastModifiedTime;
    }

    @Override
    public FileTime creationTime() {
      return lastModifiedTime;
    }

    @Override
    public boolean isRegularFile() {
      return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
      return false;
    }

    @Override
    public boolean isOther() {
      return false;
    }

    @Override
    public long size() {
      return content.limit();
    }

    @Override
    public Object fileKey() {
      return content;
    }
  }

  /** It borrows only the syntax of a file system's paths. */
  public Bucket(FileSystem names) {
    super(names);
  }

  public Path path(String name) {
    return wrap(inner.getPath(name), name.endsWith("/"));
  }

  public void passTime(Duration time) {
    now = now.plus(time);
  }

  public Set<String> keys() {
    return new TreeSet<>(objects.keySet());
  }

  /** The keys that were written since the clock was last set. */
  public List<String> newKeys() {
    return objects.entrySet().stream()
        .filter(entry -> entry.getValue().lastModifiedTime.toInstant().equals(now))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  boolean keepsSeparators() {
    return true;
  }

  private String key(String request, Path path) throws IOException {
    watcher.before(request);
    String key = path.toAbsolutePath().toString();
    if (!allowed.test(key)) {
      throw new IOException("Forbidden (Service: S3, Status Code: 403)");
    }
    return key;
  }

  private Entry get(String request, Path path) throws IOException {
    Entry entry = objects.get(key(request, path));
    if (entry == null) {
      throw request.equals("attributes")
          ? new NoSuchFileException(path.toString())
          : new IOException("NoSuchKey (Service: S3, Status Code: 404)");
    }
    return entry;
  }

  private void put(String key, ByteBuffer content) throws IOException {
    objects.put(key, new Entry(content, FileTime.from(now), false));
    watcher.before("reply");
  }

  @Override
  public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
    if (List.of(options).contains(StandardOpenOption.CREATE_NEW)
        && objects.containsKey(key("attributes", path))) {
      throw new FileAlreadyExistsException(path.toString());
    }
    return new ByteArrayOutputStream() {
      @Override
      public void close() throws IOException {
        put(key("put", path), ByteBuffer.wrap(toByteArray()));
      }
    };
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    long size = get("attributes", path).size();
    int[] at = {0};
    InvocationHandler channel =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "size" -> size;
              case "isOpen" -> true;
              case "close" -> null;
              case "position" -> {
                at[0] = arguments == null ? at[0] : ((Long) arguments[0]).intValue();
                yield arguments == null ? (Object) (long) at[0] : proxy;
              }
              default -> {
                if (at[0] >= size) {
                  yield -1;
                }
                ByteBuffer content = get("read", path).content;
                ByteBuffer target = (ByteBuffer) arguments[0];
                int count =
                    (int) Math.min(target.remaining(), Math.min(size, content.limit()) - at[0]);
                if (count <= 0) {
                  throw new IOException("InvalidRange (Service: S3, Status Code: 416)");
                }
                target.put(content.slice(at[0], count));
                at[0] += count;
                yield count;
              }
            };
    return (SeekableByteChannel)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {SeekableByteChannel.class}, channel);
  }

  /** The provider asks once for the prefixes, and once more for the keys. */
  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path directory, DirectoryStream.Filter<? super Path> filter) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (boolean prefixes : List.of(true, false)) {
      String start = key("list", path(directory + "/"));
      for (String key : below(start)) {
        int end = key.indexOf('/', start.length());
        if (prefixes == (end >= 0)) {
          names.add(prefixes ? key.substring(0, end + 1) : key);
        }
      }
      if (below(start).isEmpty()) {
        break;
      }
    }
    return streamOf(names.stream().map(this::path).toList());
  }

  private Set<String> below(String start) {
    return objects.subMap(start, start + Character.MAX_VALUE).keySet();
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) {
    throw new AssertionError("No directory is made on an object store");
  }

  @Override
  public void delete(Path path) throws IOException {
    assertThat(path.toString())
        .as("to delete a prefix is to delete all below it")
        .doesNotEndWith("/");
    objects.remove(key("delete", path));
    watcher.before("reply");
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    Entry entry = get("move", source);
    put(
        entry.size() > 0 || copiesInSteps ? key("complete", target) : target.toString(),
        entry.content);
    delete(source);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    readAttributes(path, BasicFileAttributes.class);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    boolean directory =
        path.toString().endsWith("/") || (showsPrefixes && !below(path + "/").isEmpty());
    return type.cast(
        directory
            ? new Entry(ByteBuffer.allocate(0), FileTime.fromMillis(0), true)
            : get("attributes", path));
  }
}
