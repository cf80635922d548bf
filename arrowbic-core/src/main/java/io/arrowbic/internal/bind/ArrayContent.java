package io.arrowbic.internal.bind;

import io.arrowbic.internal.data.ColumnData;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an array holds: a binding, and data that is freed on close or once nothing refers to this. A
 * borrowed content has a lender, with which it closes.
 */
public final class ArrayContent<T> {
  private static final int BLOCK_ROWS = 2048;
  private static final Cleaner CLEANER = Cleaner.create();

  private final Binding<T> binding;
  private final ColumnData data;
  private final Holdings holdings;
  // It keeps the lender reachable, and so open, for as long as this one is.
  private final @Nullable ArrayContent<?> lender;
  private final Cleaner.@Nullable Cleanable cleanable;
  private final AtomicReference<@Nullable ItemDecoder<T>> idleDecoder = new AtomicReference<>();

  /** Takes over the caller's reference to the data. */
  public ArrayContent(Binding<T> binding, ColumnData data) {
    this.binding = binding;
    this.data = data;
    this.holdings = new Holdings(data);
    this.lender = null;
    this.cleanable = CLEANER.register(this, holdings);
  }

  private ArrayContent(Binding<T> binding, ColumnData data, ArrayContent<?> lender) {
    this.binding = binding;
    this.data = data;
    this.holdings = lender.holdings;
    this.lender = lender;
    this.cleanable = null;
  }

  public Binding<T> binding() {
    checkOpen();
    return binding;
  }

  public int size() {
    checkOpen();
    return data.size();
  }

  public boolean isClosed() {
    return lender == null ? holdings.closed : lender.isClosed();
  }

  /** A reference to the data that a racing close cannot take away. The caller closes it. */
  public ColumnData acquire() {
    try {
      checkOpen();
      return data.retain();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /**
   * Content that lives as long as this one. Its data is derived from this one's once for each key.
   */
  public <C> ArrayContent<C> lend(
      Object key, Binding<C> binding, UnaryOperator<ColumnData> derive) {
    try (ColumnData held = acquire()) {
      return new ArrayContent<>(
          binding, holdings.lend(List.of(held, key), () -> derive.apply(held)), this);
    }
  }

  public @Nullable T get(int index) {
    Objects.checkIndex(index, size());
    ItemDecoder<T> decoder =
        Objects.requireNonNullElseGet(idleDecoder.getAndSet(null), this::newDecoder);
    List<@Nullable T> item = new ArrayList<>(1);
    read(decoder, index, index + 1, item);
    idleDecoder.set(decoder);
    return item.get(0);
  }

  public List<T> toList() {
    List<T> items = new ArrayList<>(size());
    ItemDecoder<T> decoder = newDecoder();
    List<T> block = new ArrayList<>(Math.min(BLOCK_ROWS, data.size()));
    while (items.size() < data.size()) {
      // The collector charges for each store into a large array, but only once for a bulk copy.
      int count = Math.min(BLOCK_ROWS, data.size() - items.size());
      block.clear();
      read(decoder, items.size(), items.size() + count, block);
      items.addAll(block);
    }
    return items;
  }

  public Iterator<T> iterator() {
    Iterator<T> items = binding().iterator(data, 0, null);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        checkOpen();
        return items.hasNext();
      }

      @Override
      public T next() {
        checkOpen();
        try {
          return items.next();
        } finally {
          Reference.reachabilityFence(ArrayContent.this);
        }
      }
    };
  }

  public void close() {
    if (cleanable != null) {
      cleanable.clean();
    }
  }

  private void read(ItemDecoder<T> decoder, int from, int to, List<T> out) {
    try {
      decoder.read(from, to, out);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private ItemDecoder<T> newDecoder() {
    return new ItemDecoder<>(binding, data, 0, null);
  }

  private void checkOpen() {
    holdings.checkOpen();
  }

  /** What is to be freed. It must not refer to the content, which could then never be collected. */
  private static final class Holdings implements Runnable {
    private final ColumnData own;
    private final Map<Object, ColumnData> lent = new HashMap<>();
    private volatile boolean closed;

    Holdings(ColumnData own) {
      this.own = own;
    }

    void checkOpen() {
      if (closed) {
        throw new IllegalStateException("The array is closed");
      }
    }

    synchronized ColumnData lend(Object key, Supplier<ColumnData> maker) {
      checkOpen();
      return lent.computeIfAbsent(key, unused -> maker.get());
    }

    @Override
    public synchronized void run() {
      closed = true;
      lent.values().forEach(ColumnData::close);
      own.close();
    }
  }
}
