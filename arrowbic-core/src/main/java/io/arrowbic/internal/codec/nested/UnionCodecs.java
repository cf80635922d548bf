package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Decoder;
import io.arrowbic.codec.Encoder;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Layouts;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The codec of a union column, whose value is that of the member which holds the row. */
public final class UnionCodecs {
  private UnionCodecs() {}

  /** A value is written to the member that {@code memberOf} picks for it. */
  public static Codec<Object> codec(
      Field field, List<Codec<Object>> members, ToIntFunction<Object> memberOf) {
    return Codec.of(
        field,
        buffers -> new UnionEncoder(buffers, field, members, memberOf),
        chunk -> {
          ChunkView union = new ChunkView(field, chunk);
          List<Decoder<Object>> decoders =
              IntStream.range(0, members.size())
                  .mapToObj(i -> members.get(i).decoder(chunk.children().get(i)))
                  .toList();
          return row -> decoders.get(union.member(row)).get(union.memberRow(row));
        });
  }

  private static final class UnionEncoder extends Encoder<Object> {
    private final Buffers buffers;
    private final Field field;
    private final boolean dense;
    private final List<Encoder<Object>> members;
    private final ToIntFunction<Object> memberOf;
    private final int nullMember;
    private final BufferWriter types;
    private final BufferWriter offsets;
    private final int[] counts;

    UnionEncoder(
        Buffers buffers, Field field, List<Codec<Object>> codecs, ToIntFunction<Object> memberOf) {
      this.buffers = buffers;
      this.field = field;
      this.dense = ((ArrowType.Union) field.getType()).getMode() == UnionMode.Dense;
      this.members = codecs.stream().map(codec -> codec.encoder(buffers)).toList();
      this.memberOf = memberOf;
      this.nullMember =
          IntStream.range(0, codecs.size())
              .filter(i -> field.getChildren().get(i).isNullable())
              .findFirst()
              .orElse(0);
      this.types = buffers.newWriter();
      this.offsets = buffers.newWriter();
      this.counts = new int[codecs.size()];
    }

    @Override
    public void add(Object value) {
      choose(memberOf.applyAsInt(value)).add(value);
    }

    @Override
    public void addNull() {
      choose(nullMember).addNull();
    }

    @Override
    public void skip() {
      choose(nullMember).skip();
    }

    private Encoder<Object> choose(int member) {
      types.putByte(Layouts.typeId(field, member));
      if (dense) {
        offsets.putInt(counts[member]++);
      } else {
        IntStream.range(0, counts.length)
            .filter(i -> i != member)
            .forEach(i -> members.get(i).skip());
      }
      return members.get(member);
    }

    @Override
    public Chunk finish() {
      List<Chunk> children =
          IntStream.range(0, counts.length)
              .mapToObj(
                  i ->
                      StructEncoder.finishChild(
                          buffers, field.getChildren().get(i), members.get(i)))
              .toList();
      Arrays.fill(counts, 0);
      return buffers.finish(
          (int) types.size(), null, dense ? List.of(types, offsets) : List.of(types), children);
    }
  }
}
