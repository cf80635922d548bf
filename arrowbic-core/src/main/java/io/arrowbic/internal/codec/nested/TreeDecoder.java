package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Decoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.chunk.ChunkView;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes of each value from the last to the first, so that depth costs no stack. A
 * position must lie after its node, and be used once: no file can then describe a cycle, or a value
 * that is larger than the file.
 */
final class TreeDecoder implements Decoder<Object> {
  final Decoder<?>[] nodes;
  private final ChunkView rows;
  private final boolean rootRecurs;
  private @Nullable Object[] made = {};
  private int[] parents = {};
  private long[] visits = {};
  private long visit;
  private int size;
  private int current;
  private @Nullable Failed cause;

  /** A node that the class does not reach may be one that it cannot read, so a failure waits. */
  private record Failed(MappingException failure) {}

  TreeDecoder(ChunkView rows, int slots, boolean rootRecurs) {
    this.rows = rows;
    this.nodes = new Decoder<?>[slots];
    this.rootRecurs = rootRecurs;
  }

  @Override
  public Object get(int row) {
    int start = (int) rows.start(row);
    size = (int) rows.size(row);
    if (parents.length < size) {
      made = new Object[Math.multiplyExact(size, nodes.length)];
      parents = new int[size];
      visits = new long[size];
    }
    Arrays.fill(parents, 0, size, -1);
    for (current = size - 1; current >= 0; current--) {
      for (int slot = current > 0 && !rootRecurs ? 1 : 0;
          slot < (current == 0 ? 1 : nodes.length);
          slot++) {
        made[current * nodes.length + slot] = make(slot, start + current);
      }
    }
    Object root = size == 0 ? null : made[0];
    if (root instanceof Failed failed) {
      throw failed.failure;
    } else if (root == null) {
      throw damaged("it has no root");
    }
    return root;
  }

  private @Nullable Object make(int slot, int index) {
    visit++;
    try {
      return nodes[slot].get(index);
    } catch (RuntimeException | StackOverflowError e) {
      Failed failed = cause != null ? cause : new Failed(TreeCodecs.at(current, e));
      cause = null;
      return failed;
    }
  }

  /** The node that the current one refers to. */
  Object take(int slot, int position) {
    if (position <= current || position >= size) {
      throw damaged(
          "node "
              + current
              + " refers to position "
              + position
              + ", which is not after it among its "
              + size
              + " nodes");
    } else if (visits[position] == visit
        || (parents[position] >= 0 && parents[position] != current)) {
      throw damaged("node " + position + " is referred to twice");
    }
    parents[position] = current;
    visits[position] = visit;
    Object node = made[position * nodes.length + slot];
    if (node instanceof Failed failed) {
      cause = failed;
      throw damaged("a node below is");
    } else if (node == null) {
      throw damaged("node " + position + " is null, or of another kind");
    }
    return node;
  }

  private static MappingException damaged(String problem) {
    return new MappingException(
        "the stored tree is damaged: " + problem,
        "Write it again, or read the column as a list of records.");
  }
}
