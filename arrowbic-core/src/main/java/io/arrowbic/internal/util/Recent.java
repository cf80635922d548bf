package io.arrowbic.internal.util;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What was lately worked out for some objects, which it knows by identity. A small message or file
 * brings the very schema of the one before it, and even hashing that would cost more than its rows.
 * The collector empties it, so it keeps nothing alive. Thread-safe.
 */
public final class Recent<K, V> {
  private static final int SLOTS = 256;
  private static final int MAX_CHAIN = 4;

  private record Entry<K, V>(
      K key, Object detail, V value, @Nullable Entry<K, V> next, int length) {}

  private final AtomicReferenceArray<@Nullable WeakReference<Entry<K, V>>> slots =
      new AtomicReferenceArray<>(SLOTS);

  public V get(K key, Supplier<V> maker) {
    return get(key, true, maker);
  }

  /** The value for this very key and an equal detail. */
  public V get(K key, Object detail, Supplier<V> maker) {
    // The class of the detail keeps the uses of one key from crowding each other out.
    int slot = (System.identityHashCode(key) + detail.getClass().hashCode()) & (SLOTS - 1);
    for (Entry<K, V> entry = first(slot); entry != null; entry = entry.next) {
      if (entry.key == key && entry.detail.equals(detail)) {
        return entry.value;
      }
    }
    V value = maker.get();
    Entry<K, V> rest = first(slot);
    slots.set(
        slot,
        new WeakReference<>(
            rest == null || rest.length == MAX_CHAIN
                ? new Entry<>(key, detail, value, null, 1)
                : new Entry<>(key, detail, value, rest, rest.length + 1)));
    return value;
  }

  private @Nullable Entry<K, V> first(int slot) {
    WeakReference<Entry<K, V>> chain = slots.get(slot);
    return chain == null ? null : chain.get();
  }
}
