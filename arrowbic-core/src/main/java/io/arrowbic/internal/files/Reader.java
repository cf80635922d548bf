package io.arrowbic.internal.files;

import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.data.ColumnData;
import io.arrowbic.internal.io.ItemLayout;
import io.arrowbic.io.ItemReader;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A read as its user holds it: safe against a racing close, and freed if it is forgotten. */
final class Reader<T> implements ItemReader<T> {
  private final Reading<T> reading;
  private final Cursor<T> cursor;
  private final int batchRows;
  private final Cleaner.Cleanable cleanable;
  private boolean started;
  private volatile @Nullable String ended;

  /** What is to be freed. It must not refer to the reader, which could then never be collected. */
  private static final class Cursor<T> implements Runnable {
    private final Reading<T> reading;
    private @Nullable Batch<T> current;

    Cursor(Reading<T> reading) {
      this.reading = reading;
    }

    /** The next batch, which is lent until the one after it. */
    @Nullable Batch<T> advance() {
      release();
      current = reading.next();
      return current;
    }

    private void release() {
      if (current != null) {
        current.close();
        current = null;
      }
    }

    @Override
    public void run() {
      release();
      reading.close();
    }
  }

  Reader(Reading<T> reading, OptionalInt batchRows) {
    this.reading = reading;
    this.cursor = new Cursor<>(reading);
    this.batchRows = batchRows.orElse(Integer.MAX_VALUE);
    this.cleanable = Forgotten.register(this, cursor);
  }

  @Override
  public Iterator<T> iterator() {
    start();
    return new Items();
  }

  @Override
  public Stream<T> stream() {
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  public Iterable<ArrowbicArray<T>> batches() {
    checkOpen();
    return () -> {
      start();
      return new Batches();
    };
  }

  @Override
  public synchronized Field field() {
    return reading.binding().field();
  }

  @Override
  public Schema schema() {
    return reading.schema();
  }

  @Override
  public Map<String, String> metadata() {
    Map<String, String> metadata = new HashMap<>(schema().getCustomMetadata());
    metadata.keySet().removeIf(ItemLayout::isReserved);
    return Collections.unmodifiableMap(metadata);
  }

  @Override
  public Optional<String> itemColumn() {
    return Optional.ofNullable(reading.itemColumn());
  }

  @Override
  public double progress() {
    return reading.progress();
  }

  @Override
  public void close() {
    end("is closed");
  }

  private synchronized void start() {
    checkOpen();
    if (started) {
      throw new IllegalStateException("A reader is read only once: open another");
    }
    started = true;
  }

  private void checkOpen() {
    String state = ended;
    if (state != null) {
      throw new IllegalStateException("The reader " + state);
    }
  }

  private synchronized @Nullable Batch<T> advance() {
    checkOpen();
    try {
      return cursor.advance();
    } catch (Throwable e) {
      fail(e);
      throw e;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** To go on after a failure would pass over rows, or end as if all had been read. */
  private void fail(Throwable failure) {
    try {
      end("has failed");
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private synchronized void end(String state) {
    if (ended == null) {
      ended = state;
      cleanable.clean();
    }
  }

  /** It takes no lock for an item: the binding's iterator holds the data while it decodes. */
  private final class Items implements Iterator<T> {
    private @Nullable Batch<T> batch;
    private Iterator<T> items = Collections.emptyIterator();

    @Override
    public boolean hasNext() {
      checkOpen();
      if (!items.hasNext()) {
        batch = advance();
        if (batch == null) {
          return false;
        }
        items = batch.iterator();
      }
      return true;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      try {
        return items.next();
      } catch (MappingException e) {
        fail(e);
        throw Objects.requireNonNull(batch).located(e);
      } finally {
        Reference.reachabilityFence(Reader.this);
      }
    }
  }

  private final class Batches implements Iterator<ArrowbicArray<T>> {
    private @Nullable Batch<T> batch;
    private int row;

    @Override
    public boolean hasNext() {
      checkOpen();
      if (batch == null || row == batch.data().size()) {
        batch = advance();
        row = 0;
      }
      return batch != null;
    }

    @Override
    public ArrowbicArray<T> next() {
      synchronized (Reader.this) {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        Batch<T> whole = Objects.requireNonNull(batch);
        int count = Math.min(batchRows, whole.data().size() - row);
        try (Batch<T> part = whole.slice(row, row + count)) {
          Binding<T> own = reading.binding();
          ColumnData data = part.conform(own);
          row += count;
          return Internals.array(own, data);
        } catch (Throwable e) {
          fail(e);
          throw e;
        } finally {
          Reference.reachabilityFence(Reader.this);
        }
      }
    }
  }
}
