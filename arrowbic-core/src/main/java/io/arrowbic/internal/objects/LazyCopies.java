package io.arrowbic.internal.objects;

import io.arrowbic.internal.reflect.Reflection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists, sets and maps that copy another when they are first touched. A constructor may do what it
 * likes with one, and one that only keeps it costs no copy.
 */
final class LazyCopies {
  private static final Set<Class<?>> KINDS = Set.of(List.class, Set.class, Map.class);

  private LazyCopies() {}

  /** Whether a parameter of a class can be given one. */
  static boolean serve(Class<?> parameter) {
    return KINDS.contains(parameter);
  }

  /** A getter that gives such a copy, where its type allows of one. */
  static MethodHandle lending(MethodHandle getter) {
    Class<?> type = getter.type().returnType();
    return KINDS.contains(type) ? filtered(getter, "lend" + type.getSimpleName()) : getter;
  }

  /** A getter that gives the original in place of a copy that has not been touched. */
  static MethodHandle returning(MethodHandle getter) {
    return KINDS.contains(getter.type().returnType()) ? filtered(getter, "original") : getter;
  }

  private static MethodHandle filtered(MethodHandle getter, String method) {
    return MethodHandles.filterReturnValue(
        getter.asType(getter.type().changeReturnType(Object.class)),
        Reflection.call(
            () ->
                MethodHandles.lookup()
                    .findStatic(LazyCopies.class, method, MethodType.genericMethodType(1))));
  }

  static @Nullable Object lendList(@Nullable Object list) {
    return list == null || list.getClass() == Fixed.LIST || list.getClass() == Fixed.SHORT_LIST
        ? list
        : new LazyList((List<?>) list);
  }

  static @Nullable Object lendSet(@Nullable Object set) {
    return set == null || set.getClass() == Fixed.SET || set.getClass() == Fixed.SHORT_SET
        ? set
        : new LazySet((Set<?>) set);
  }

  static @Nullable Object lendMap(@Nullable Object map) {
    return map == null || map.getClass() == Fixed.MAP || map.getClass() == Fixed.SHORT_MAP
        ? map
        : new LazyMap((Map<?, ?>) map);
  }

  static @Nullable Object original(@Nullable Object held) {
    if (held instanceof LazyList list) {
      return list.copy == null ? list.original : list.copy;
    } else if (held instanceof LazySet set) {
      return set.copy == null ? set.original : set.copy;
    }
    return held instanceof LazyMap map ? (map.copy == null ? map.original : map.copy) : held;
  }

  /** The classes that cannot be changed, and that {@code copyOf} gives back as they are. */
  private static final class Fixed {
    static final Class<?> LIST = List.of().getClass();
    static final Class<?> SHORT_LIST = List.of(1).getClass();
    static final Class<?> SET = Set.of().getClass();
    static final Class<?> SHORT_SET = Set.of(1).getClass();
    static final Class<?> MAP = Map.of().getClass();
    static final Class<?> SHORT_MAP = Map.of(1, 1).getClass();
  }

  private static final class LazyList extends AbstractList<Object> {
    private final List<?> original;
    private @Nullable List<Object> copy;

    LazyList(List<?> original) {
      this.original = original;
    }

    private List<Object> copy() {
      copy = copy == null ? new ArrayList<>(original) : copy;
      return copy;
    }

    @Override
    public int size() {
      return copy().size();
    }

    @Override
    public Object get(int index) {
      return copy().get(index);
    }

    @Override
    public Object[] toArray() {
      return (copy == null ? original : copy).toArray();
    }

    @Override
    public Object set(int index, Object element) {
      return copy().set(index, element);
    }

    @Override
    public void add(int index, Object element) {
      copy().add(index, element);
    }

    @Override
    public Object remove(int index) {
      return copy().remove(index);
    }
  }

  private static final class LazySet extends AbstractSet<Object> {
    private final Set<?> original;
    private @Nullable Set<Object> copy;

    LazySet(Set<?> original) {
      this.original = original;
    }

    private Set<Object> copy() {
      copy = copy == null ? new LinkedHashSet<>(original) : copy;
      return copy;
    }

    @Override
    public int size() {
      return copy().size();
    }

    @Override
    public Iterator<Object> iterator() {
      return copy().iterator();
    }

    @Override
    public boolean contains(Object element) {
      return copy().contains(element);
    }

    @Override
    public boolean add(Object element) {
      return copy().add(element);
    }
  }

  private static final class LazyMap extends AbstractMap<Object, Object> {
    private final Map<?, ?> original;
    private @Nullable Map<Object, Object> copy;

    LazyMap(Map<?, ?> original) {
      this.original = original;
    }

    private Map<Object, Object> copy() {
      copy = copy == null ? new LinkedHashMap<>(original) : copy;
      return copy;
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
      return copy().entrySet();
    }

    @Override
    public @Nullable Object get(Object key) {
      return copy().get(key);
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
      return copy().put(key, value);
    }
  }
}
