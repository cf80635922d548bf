package io.arrowbic.internal.mapping;

import io.arrowbic.internal.binding.Binding;
import io.arrowbic.value.ItemType;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;

/** What binding one item type to a stored Field found out about that Field's descendants. */
final class BindTrace {
  /** A Java type, and whether it was regenerated rather than declared. */
  record Target(ItemType type, boolean regenerated) {}

  // By identity: equal Fields at two places may be read into two types.
  final IdentityHashMap<Field, Target> targets = new IdentityHashMap<>();
  final Set<Field> ignored = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The stored Field behind each path of the names that the class gives its columns. */
  final Map<List<String>, Field> sources = new HashMap<>();

  /** What stands in for each of those paths that no stored Field is behind. */
  final Map<List<String>, Binding.Supplied> supplied = new HashMap<>();

  /** The fields, in any class that is declared, of which Jackson may hold something back. */
  final Set<String> unclear = new LinkedHashSet<>();

  /** Whether a custom type was given a Field with children, whose buffers it may read itself. */
  boolean hasCustomParent;
}
