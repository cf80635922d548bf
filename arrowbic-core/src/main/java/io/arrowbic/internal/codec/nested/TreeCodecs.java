package io.arrowbic.internal.codec.nested;

import static java.util.Objects.requireNonNull;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ForwardingEncoder;
import io.arrowbic.error.MappingException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of one recursive value: a list of nodes, the root first, in which a node refers to a
 * later one by its position. It is filled while the type is bound, and does not change afterwards.
 */
public final class TreeCodecs {
  private final List<Slot> slots = new ArrayList<>();
  private final Set<Integer> referenced = new HashSet<>();

  // Set while the codecs of the nodes make their encoders or decoders, which is all that they
  // share.
  private @Nullable TreeEncoder writing;
  private @Nullable TreeDecoder reading;
  private volatile boolean hasKeysApart;

  /**
   * One Java type of node.
   *
   * @param kind the index of its column, among those of the kinds of node
   */
  record Slot(int kind, Codec<Object> codec) {}

  /** Adds the next slot. The first is that of the root. */
  public void addSlot(int kind, Codec<Object> codec) {
    slots.add(new Slot(kind, codec));
  }

  /**
   * The codec of a reference to a node of a slot, which need not have been added yet.
   *
   * @param hashed whether reading puts the node into a hash table
   */
  public Codec<Object> reference(int slot, boolean hashed, Codec<Integer> positions) {
    referenced.add(slot);
    return Codec.of(
        positions.field(),
        buffers -> referenceEncoder(slot, hashed, positions.encoder(buffers)),
        chunk -> {
          TreeDecoder tree = requireNonNull(reading);
          Decoder<Integer> position = positions.decoder(chunk);
          return row -> tree.take(slot, position.getInt(row));
        });
  }

  private synchronized Encoder<Object> referenceEncoder(
      int slot, boolean hashed, Encoder<Integer> positions) {
    TreeEncoder tree = writing;
    // With no tree, the keys of a map or a set are being compared, and a position says nothing.
    hasKeysApart |= tree == null;
    int[] apart = {0};
    return new ForwardingEncoder<>(positions) {
      @Override
      public void add(Object node) {
        target.addInt(tree == null ? apart[0]++ : tree.enqueue(slot, hashed, node));
      }
    };
  }

  /**
   * The codec of the whole.
   *
   * @param kinds whether a node is a struct with a child for each kind
   * @param hashed whether reading puts the root into a hash table
   */
  public Codec<Object> whole(Field list, boolean kinds, boolean hashed) {
    Codec<Object> codec =
        Codec.of(
            list,
            buffers -> encoder(buffers, list, kinds, hashed),
            chunk -> decoder(chunk, list, kinds));
    return codec.withEncoders(
        buffers ->
            new ForwardingEncoder<>(codec.encoder(buffers)) {
              @Override
              public void add(Object root) {
                target.add(root);
                if (hasKeysApart) {
                  readBack(root, codec, buffers.allocator());
                }
              }
            });
  }

  /** Only reading tells whether two nodes in a set have become equal. */
  private static void readBack(Object root, Codec<Object> codec, BufferAllocator allocator) {
    try (Buffers aside = new Buffers(allocator, Memory.DEFAULT_CHUNK_BYTES)) {
      Encoder<Object> encoder = codec.encoder(aside);
      encoder.add(root);
      requireNonNull(codec.decoder(encoder.finish()).get(0));
    }
  }

  private Encoder<Object> encoder(Buffers buffers, Field list, boolean kinds, boolean hashed) {
    TreeEncoder tree = new TreeEncoder(slots);
    Encoder<Object> nodes = start(tree, buffers, list, kinds);
    Consumer<Object> refuseCycle =
        root -> {
          try (Buffers aside = new Buffers(buffers.allocator(), Memory.DEFAULT_CHUNK_BYTES)) {
            TreeEncoder search = new TreeEncoder(slots);
            search.refuseCycle(root, start(search, aside, list, kinds));
          }
        };
    return new ListEncoder<>(buffers, list, nodes) {
      @Override
      public void add(Object root) {
        end(tree.write(root, hashed, nodes, refuseCycle));
      }
    };
  }

  private synchronized Encoder<Object> start(
      TreeEncoder tree, Buffers buffers, Field list, boolean kinds) {
    try {
      writing = tree;
      return tree.start(buffers, list, kinds);
    } finally {
      writing = null;
    }
  }

  private synchronized Decoder<Object> decoder(Chunk chunk, Field list, boolean kinds) {
    try {
      TreeDecoder tree =
          new TreeDecoder(new ChunkView(list, chunk), slots.size(), referenced.contains(0));
      reading = tree;
      Chunk nodes = chunk.children().get(0);
      for (int i = 0; i < slots.size(); i++) {
        tree.nodes[i] =
            slots.get(i).codec.decoder(kinds ? nodes.children().get(slots.get(i).kind) : nodes);
      }
      return tree;
    } finally {
      reading = null;
    }
  }

  static MappingException at(int position, Throwable failure) {
    return MappingException.within(position == 0 ? "" : "[node " + position + "]", failure);
  }
}
