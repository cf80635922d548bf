package io.arrowbic.io;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A file system whose every request is counted, and may be held up or made to fail. Over the
 * default one, it passes for that.
 */
class WatchedStore extends FileSystemProvider {
  /** Sees each request before it is made, and a "reply" after each move. */
  interface Watcher {
    void before(String request) throws IOException;
  }

  final FileSystem inner;
  private final FileSystem outer = new Outer();
  final AtomicLong reads = new AtomicLong();
  final AtomicLong bytesRead = new AtomicLong();
  volatile Watcher watcher = request -> {};

  WatchedStore(FileSystem inner) {
    this.inner = inner;
  }

  Path wrap(Path path) {
    return wrap(path, false);
  }

  /** Whether the path of a directory ends with a separator. */
  boolean keepsSeparators() {
    return false;
  }

  Path wrap(Path path, boolean directory) {
    Wrapped handler = new Wrapped(path, directory && keepsSeparators() && path.getNameCount() > 0);
    return (Path)
        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, handler);
  }

  private static Path unwrap(Path path) {
    return ((Wrapped) Proxy.getInvocationHandler(path)).path;
  }

  private Path request(String name, Path path) throws IOException {
    watcher.before(name);
    return unwrap(path);
  }

  private final class Wrapped implements InvocationHandler {
    private final Path path;

    private final boolean separator;

    Wrapped(Path path, boolean separator) {
      this.path = path;
      this.separator = separator;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
      if (method.getName().equals("getFileSystem")) {
        return outer;
      } else if (method.getName().equals("toString")) {
        return path + (separator ? "/" : "");
      } else if (method.getName().equals("toRealPath")) {
        watcher.before("real");
      } else if (method.isDefault() && !method.getName().equals("toFile")) {
        return InvocationHandler.invokeDefault(proxy, method, given);
      }
      Object[] arguments =
          Stream.of(given == null ? new Object[0] : given)
              .map(a -> a instanceof Path other && a instanceof Proxy ? unwrap(other) : a)
              .toArray();
      try {
        Object result = method.invoke(path, arguments);
        boolean directory =
            switch (method.getName()) {
              case "getParent" -> true;
              case "resolve" -> given[0].toString().endsWith("/");
              default -> separator;
            };
        return result instanceof Path other ? wrap(other, directory) : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    SeekableByteChannel channel = Files.newByteChannel(request("open", path), options);
    return (SeekableByteChannel)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {SeekableByteChannel.class},
            (proxy, method, arguments) -> {
              boolean read = method.getName().equals("read");
              if (read || method.getName().equals("write")) {
                watcher.before(method.getName());
              }
              Object result = method.invoke(channel, arguments);
              if (read) {
                reads.incrementAndGet();
                bytesRead.addAndGet(Math.max(0, (Integer) result));
              }
              return result;
            });
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path directory, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(request("list", directory))) {
      for (Path entry : stream) {
        if (filter.accept(wrap(entry))) {
          entries.add(wrap(entry));
        }
      }
    }
    return streamOf(entries);
  }

  static DirectoryStream<Path> streamOf(List<Path> entries) {
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    Files.createDirectory(request("create", path), attributes);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.delete(request("delete", path));
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    Files.move(request("move", source), unwrap(target), options);
    // A local rename has no reply that could be lost.
    if (!isLocal()) {
      watcher.before("reply");
    }
  }

  private boolean isLocal() {
    return inner.equals(FileSystems.getDefault());
  }

  @Override
  public Path readSymbolicLink(Path link) throws IOException {
    return wrap(Files.readSymbolicLink(request("attributes", link)));
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    Files.createLink(request("link", link), unwrap(existing));
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return FileChannel.open(request("open", path), options, attributes);
  }

  @Override
  public AsynchronousFileChannel newAsynchronousFileChannel(
      Path path,
      Set<? extends OpenOption> options,
      ExecutorService threads,
      FileAttribute<?>... attributes)
      throws IOException {
    return AsynchronousFileChannel.open(request("force", path), options, threads, attributes);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    inner.provider().checkAccess(unwrap(path), modes);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return Files.readAttributes(request("attributes", path), type, options);
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    return Files.isSameFile(unwrap(one), unwrap(other));
  }

  @Override
  public String getScheme() {
    return "watched";
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options)
      throws IOException {
    Files.setAttribute(request("set", path), name, value, options);
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return Files.getFileAttributeView(unwrap(path), type, options);
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isHidden(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  private final class Outer extends FileSystem {
    @Override
    public FileSystemProvider provider() {
      return WatchedStore.this;
    }

    @Override
    public Path getPath(String first, String... more) {
      return wrap(inner.getPath(first, more), first.endsWith("/"));
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public boolean isReadOnly() {
      return false;
    }

    @Override
    public String getSeparator() {
      return inner.getSeparator();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
      return inner.supportedFileAttributeViews();
    }

    @Override
    public boolean equals(Object other) {
      return other == this || (isLocal() && inner.equals(other));
    }

    @Override
    public int hashCode() {
      return inner.hashCode();
    }

    @Override
    public void close() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
      throw new UnsupportedOperationException();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
      throw new UnsupportedOperationException();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
      throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
      throw new UnsupportedOperationException();
    }
  }
}
