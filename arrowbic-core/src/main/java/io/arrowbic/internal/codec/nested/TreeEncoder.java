package io.arrowbic.internal.codec.nested;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Encoder;
import io.arrowbic.error.MappingException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Writes the nodes of each value level by level, through a queue, so that depth costs no stack. */
final class TreeEncoder {
  private static final int FIRST_CHECK = 1024;
  private static final int MAX_REPEATED_NODES = 1 << 20;
  private static final int MAX_GROWTH = 64;
  private static final int SAFE_HEIGHT = 256;

  private final List<TreeCodecs.Slot> slots;
  private final int[] kindOfSlot;
  private @Nullable Object[] nodes = new Object[16];
  private int[] kinds = new int[16];
  private int[] parents = new int[16];
  private final BitSet hashed = new BitSet();
  private int size;
  private int current;
  private int nextCheck;

  /** In the search for a cycle: for each node that was met, whether it leads to the current one. */
  private @Nullable IdentityHashMap<Object, Boolean> onPath;

  TreeEncoder(List<TreeCodecs.Slot> slots) {
    this.slots = slots;
    this.kindOfSlot = slots.stream().mapToInt(TreeCodecs.Slot::kind).toArray();
  }

  /** Returns the encoder of the nodes. */
  Encoder<Object> start(Buffers buffers, Field list, boolean hasKinds) {
    Field node = list.getChildren().get(0);
    List<TreeCodecs.Slot> ordered =
        slots.stream().sorted(Comparator.comparingInt(TreeCodecs.Slot::kind)).toList();
    if (!ordered.stream()
        .map(TreeCodecs.Slot::kind)
        .toList()
        .equals(IntStream.range(0, hasKinds ? node.getChildren().size() : 1).boxed().toList())) {
      throw StructCodecs.readOnly();
    }
    return hasKinds
        ? new KindEncoder(buffers, node, ordered)
        : slots.get(0).codec().encoder(buffers);
  }

  /** Returns the position of a node that the current one refers to. */
  int enqueue(int slot, boolean isHashed, Object node) {
    if (onPath != null && onPath.getOrDefault(node, false)) {
      throw new MappingException(
          "here a "
              + node.getClass().getSimpleName()
              + " leads back to itself, so the value has no end",
          "Mark the field that points back @JsonBackReference and the one that leads to it @JsonManagedReference, leave it out with @Column(ignore = true), or refer to other items by id.");
    }
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * size);
      kinds = Arrays.copyOf(kinds, 2 * size);
      parents = Arrays.copyOf(parents, 2 * size);
    }
    nodes[size] = node;
    kinds[size] = kindOfSlot[slot];
    parents[size] = current;
    if (isHashed) {
      hashed.set(size);
    }
    return size++;
  }

  /** Returns the number of nodes. */
  int write(Object root, boolean isHashed, Encoder<Object> encoder, Consumer<Object> refuseCycle) {
    size = 0;
    hashed.clear();
    nextCheck = FIRST_CHECK;
    enqueue(0, isHashed, root);
    for (current = 0; current < size; current++) {
      try {
        encoder.add(requireNonNull(nodes[current]));
      } catch (RuntimeException e) {
        throw TreeCodecs.at(current, e);
      }
      if (size >= nextCheck) {
        check(root, refuseCycle);
        nextCheck = (int) Math.min(Integer.MAX_VALUE, 2L * size);
      }
    }
    if (size > SAFE_HEIGHT && !hashed.isEmpty()) {
      hashDeepNodes();
    }
    return size;
  }

  /** A value with no end only grows, so it is enough to look each time that it has doubled. */
  private void check(Object root, Consumer<Object> refuseCycle) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(root);
    int last = size - 1;
    while (last > 0 && seen.add(nodes[last])) {
      last = parents[last];
    }
    if (last > 0) {
      refuseCycle.accept(root);
    }
    if (size >= MAX_REPEATED_NODES) {
      seen.clear();
      BitSet first = new BitSet();
      IntStream.range(0, size).filter(at -> seen.add(nodes[at])).forEach(first::set);
      // In a wide value, the last node may not be on a cycle until memory has run out.
      if (seen.size() < size / 2) {
        refuseCycle.accept(root);
      }
      // A node that is shared is written once for each reference, and so are all below it.
      if (size / MAX_GROWTH
          > IntStream.range(1, size).filter(at -> first.get(parents[at])).count()) {
        throw new MappingException(
            "the value shares its nodes so often that it is over a million of them as a tree",
            "Refer to shared items by id.");
      }
    }
  }

  /**
   * Encodes each node once, depth first, with the queue as its stack. The reference that closes a
   * cycle then fails inside the encoder of its field, which names it. What is encoded is of no use.
   */
  void refuseCycle(Object root, Encoder<Object> encoder) {
    IdentityHashMap<Object, Boolean> visited = new IdentityHashMap<>();
    onPath = visited;
    enqueue(0, false, root);
    while (size > 0) {
      current = size - 1;
      Object node = requireNonNull(nodes[current]);
      if (visited.putIfAbsent(node, true) != null) {
        visited.put(node, false);
        size--;
        continue;
      }
      try {
        encoder.add(node);
      } catch (RuntimeException e) {
        throw MappingException.within(
            node.getClass() == root.getClass() ? "" : "[" + node.getClass().getSimpleName() + "]",
            e);
      }
    }
  }

  /** Reading hashes these nodes, and a hashCode that descends through them needs stack for it. */
  private void hashDeepNodes() {
    int[] heights = new int[size];
    for (int at = size - 1; at > 0; at--) {
      heights[parents[at]] = Math.max(heights[parents[at]], heights[at] + 1);
    }
    for (int at = 0; at < size; at++) {
      if (hashed.get(at) && heights[at] >= SAFE_HEIGHT) {
        try {
          int unused = requireNonNull(nodes[at]).hashCode();
        } catch (StackOverflowError e) {
          throw TreeCodecs.at(at, e);
        }
      }
    }
  }

  private final class KindEncoder extends StructEncoder<Object> {
    KindEncoder(Buffers buffers, Field node, List<TreeCodecs.Slot> ordered) {
      super(buffers, node, ordered.stream().map(TreeCodecs.Slot::codec).toList());
    }

    @Override
    public void add(Object node) {
      int kind = kinds[current];
      for (int i = 0; i < members.length; i++) {
        if (i == kind) {
          members[i].add(node);
        } else {
          members[i].skip();
        }
      }
      countRow();
    }
  }
}
