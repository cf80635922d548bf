package io.arrowbic.internal.column.copy;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Writes random chunks as untidily as the format allows: offsets that start late, unused elements,
 * and garbage under nulls. It notes the values as it goes, and uses none of the kernels.
 */
final class RandomChunks {
  /** A chunk, and its values as {@link #read} gives them. */
  record Sample(Chunk chunk, List<Object> values) {}

  private final Random random;
  private final Buffers buffers;

  private RandomChunks(Random random, Buffers buffers) {
    this.random = random;
    this.buffers = buffers;
  }

  static Sample of(Field field, int length, Random random, Memory memory) {
    try (Buffers buffers = memory.newBuffers()) {
      Sample sample = new RandomChunks(random, buffers).write(field, length);
      buffers.take(sample.chunk());
      return sample;
    }
  }

  static List<Object> read(Field field, Chunk chunk) {
    ChunkView view = new ChunkView(field, chunk);
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < chunk.length(); row++) {
      values.add(read(view, row));
    }
    return values;
  }

  private static Object read(ChunkView view, int row) {
    if (view.isNull(row)) {
      return null;
    }
    List<Object> parts = new ArrayList<>();
    switch (view.shape()) {
      case DICTIONARY, RUN_END -> {
        return read(view.values(), view.index(row));
      }
      case BITS -> {
        return view.buffer(0).getBit(row);
      }
      case UNION -> {
        return Map.entry(view.member(row), read(view.child(view.member(row)), view.memberRow(row)));
      }
      case STRUCT -> {
        for (int i = 0; i < view.field().getChildren().size(); i++) {
          parts.add(read(view.child(i), row));
        }
      }
      case LIST, LIST_VIEW, FIXED_LIST -> {
        for (int i = 0; i < view.size(row); i++) {
          parts.add(read(view.child(0), (int) view.start(row) + i));
        }
      }
      default -> {
        return new String(view.bytes(row), StandardCharsets.US_ASCII);
      }
    }
    return parts;
  }

  private Sample write(Field field, int length) {
    Shape shape = Shape.of(field);
    if (shape == Shape.NULL) {
      Chunk chunk = buffers.hold(new Chunk(length, length, null, List.of(), List.of(), null));
      return new Sample(chunk, Collections.nCopies(length, null));
    } else if (shape == Shape.RUN_END) {
      return runs(field, length);
    } else if (shape == Shape.UNION) {
      return union(field, length);
    }
    int width = Shape.width(field);
    int childLength = shape == Shape.STRUCT ? length + random.nextInt(2) : 2 * length + 2;
    List<Sample> children =
        shape == Shape.DICTIONARY
            ? List.of(write(Layouts.values(field), 4))
            : field.getChildren().stream().map(child -> write(child, childLength)).toList();
    ValidityWriter validity = buffers.newValidity();
    BufferWriter first = buffers.newWriter();
    BufferWriter second = buffers.newWriter();
    List<Object> values = new ArrayList<>();
    int offset = random.nextInt(3);
    second.putZeros(shape == Shape.LIST_VIEW ? 0 : offset);
    int bits = 0;
    for (int row = 0; row < length; row++) {
      boolean isNull = field.isNullable() && random.nextInt(4) == 0;
      int size = shape == Shape.FIXED_LIST ? 2 : random.nextInt(3);
      Object value;
      switch (shape) {
        case BITS -> {
          value = size == 0;
          bits |= (size == 0 ? 1 : 0) << (row % 8);
          if (row % 8 == 7 || row == length - 1) {
            first.putByte(bits);
            bits = 0;
          }
        }
        case FIXED -> value = text(width, first);
        case BYTES -> {
          first.putInteger(second.size(), width);
          value = text(size * random.nextInt(35), second);
        }
        case BYTES_VIEW -> value = view(isNull, first, second);
        case DICTIONARY -> {
          first.putInteger(isNull ? 9999 : size, width);
          value = children.get(0).values().get(size);
        }
        case STRUCT -> {
          int at = row;
          value = children.stream().map(child -> child.values().get(at)).toList();
        }
        default -> {
          int start =
              shape == Shape.LIST
                  ? offset
                  : shape == Shape.LIST_VIEW ? random.nextInt(length) : 2 * row;
          first.putInteger(start, width == 8 ? 8 : 4);
          second.putInteger(size, width == 8 ? 8 : 4);
          value = children.get(0).values().subList(start, start + size);
          offset += size;
        }
      }
      if (isNull) {
        validity.setNull(row);
      }
      values.add(isNull ? null : value);
    }
    if (shape == Shape.BYTES || shape == Shape.LIST) {
      first.putInteger(shape == Shape.LIST ? offset : second.size(), width);
    }
    List<BufferWriter> own =
        switch (shape) {
          case STRUCT, FIXED_LIST -> List.of();
          case BYTES, BYTES_VIEW, LIST_VIEW -> List.of(first, second);
          default -> List.of(first);
        };
    List<Chunk> chunks = children.stream().map(Sample::chunk).toList();
    if (shape != Shape.DICTIONARY) {
      return new Sample(buffers.finish(length, validity, own, chunks), values);
    }
    Chunk indices = buffers.finish(length, validity, own, List.of());
    return new Sample(buffers.hold(indices.withDictionary(chunks.get(0).retain())), values);
  }

  private String text(int size, BufferWriter out) {
    byte[] bytes = new byte[size];
    Arrays.fill(bytes, (byte) 'x');
    if (size > 0) {
      bytes[random.nextInt(size)] = (byte) ('a' + random.nextInt(3));
    }
    out.putBytes(bytes, 0, size);
    return new String(bytes, StandardCharsets.US_ASCII);
  }

  private String view(boolean garbage, BufferWriter views, BufferWriter data) {
    int size = random.nextInt(26);
    views.putInt(garbage ? 9999 : size);
    if (size <= 12) {
      String text = text(size, views);
      views.putZeros(12L - size);
      return text;
    }
    long start = data.size();
    String text = text(size, data);
    views.putBytes(text.getBytes(StandardCharsets.US_ASCII), 0, 4);
    views.putInt(0);
    views.putInt((int) start);
    return text;
  }

  private Sample runs(Field field, int length) {
    List<Integer> ends = new ArrayList<>();
    for (int end = 0; end < length; ends.add(end)) {
      end += 1 + random.nextInt(4);
    }
    Sample heads = write(field.getChildren().get(1), ends.size());
    BufferWriter out = buffers.newWriter();
    List<Object> values = new ArrayList<>();
    for (int run = 0; run < ends.size(); run++) {
      out.putInteger(ends.get(run), Shape.width(field.getChildren().get(0)));
      values.addAll(Collections.nCopies(ends.get(run) - values.size(), heads.values().get(run)));
    }
    Chunk runEnds = buffers.finish(ends.size(), null, List.of(out), List.of());
    return new Sample(
        buffers.finish(length, null, List.of(), List.of(runEnds, heads.chunk())),
        values.subList(0, length));
  }

  private Sample union(Field field, int length) {
    ArrowType.Union type = (ArrowType.Union) field.getType();
    List<Sample> members = field.getChildren().stream().map(f -> write(f, length)).toList();
    BufferWriter types = buffers.newWriter();
    BufferWriter offsets = buffers.newWriter();
    List<Object> values = new ArrayList<>();
    boolean dense = type.getMode() == UnionMode.Dense;
    for (int row = 0; row < length; row++) {
      int member = random.nextInt(members.size());
      int at = dense ? row / 2 : row;
      types.putByte(type.getTypeIds()[member]);
      offsets.putInt(at);
      Object value = members.get(member).values().get(at);
      values.add(value == null ? null : Map.entry(member, value));
    }
    List<BufferWriter> own = dense ? List.of(types, offsets) : List.of(types);
    return new Sample(
        buffers.finish(length, null, own, members.stream().map(Sample::chunk).toList()), values);
  }
}
