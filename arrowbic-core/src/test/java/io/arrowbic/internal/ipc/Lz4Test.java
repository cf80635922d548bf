package io.arrowbic.internal.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.field.Fields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG.Bits;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Lz4Test extends IpcFixture {
  private static final Field BYTES = Fields.nullable("b", ArrowType.Binary.INSTANCE);

  /** Random bytes mixed with repeats of every length and distance, overlapping ones included. */
  private static byte[] sample(Random random, int size) {
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; ) {
      int distance =
          i == 0 || random.nextBoolean()
              ? 0
              : 1 + random.nextInt(Math.min(i, 1 << random.nextInt(17)));
      for (int end = Math.min(size, i + 1 + random.nextInt(1 << random.nextInt(11)));
          i < end;
          i++) {
        bytes[i] = distance == 0 ? (byte) random.nextInt() : bytes[i - distance];
      }
    }
    return bytes;
  }

  private static byte[] frame(byte[] plain) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OutputStream lz4 =
        new LZ4FrameOutputStream(
            out,
            BLOCKSIZE.SIZE_64KB,
            plain.length,
            LZ4Factory.safeInstance().fastCompressor(),
            XXHashFactory.safeInstance().hash32(),
            Bits.BLOCK_INDEPENDENCE,
            Bits.BLOCK_CHECKSUM,
            Bits.CONTENT_CHECKSUM,
            Bits.CONTENT_SIZE)) {
      lz4.write(plain);
    }
    return out.toByteArray();
  }

  private byte[] decode(int size, byte[] frames) {
    byte[] storedOffsets = ints(-1, -1, 0, size);
    byte[] input =
        stream(
            BYTES,
            batch(
                CompressionType.LZ4_FRAME,
                nodes(1, 0),
                none(),
                storedOffsets,
                join(ints(size, 0), frames)));
    try (IpcSource source = open(input);
        Chunk batch = source.next()) {
      return new ChunkView(BYTES, batch.children().get(0)).bytes(0);
    }
  }

  @Test
  void linkedBlocksReachIntoTheBlockBefore() {
    try (IpcSource source = open(fixture("linked-lz4.arrow"));
        Chunk batch = source.next()) {
      ChunkView view = new ChunkView(source.schema().getFields().get(0), batch.children().get(0));
      assertThat(IntStream.range(0, batch.length()).mapToLong(view::integer).toArray())
          .isEqualTo(LongStream.range(0, 30_000).map(i -> i % 251).toArray());
    }
  }

  @Test
  void framesOfAnotherEncoderDecodeExactly() throws IOException {
    Random random = new Random(4);
    for (int i = 0; i < 100; i++) {
      byte[] plain = sample(random, 1 + random.nextInt(1 << random.nextInt(19)));
      assertThat(Arrays.mismatch(decode(plain.length, frame(plain)), plain)).isEqualTo(-1);
    }
  }

  @Test
  void severalFramesAreJoinedAndSkippableOnesSkipped() throws IOException {
    byte[] frames = join(frame(utf8("ab")), ints(0x184D2A53, 4, 99), frame(utf8("c")));
    assertThat(decode(3, frames)).isEqualTo(utf8("abc"));
  }

  @Test
  void checksumsCatchEveryAlteredByte() throws IOException {
    byte[] frame = frame(sample(new Random(5), 600));
    for (int i = 0; i < frame.length; i++) {
      byte[] altered = frame.clone();
      altered[i] ^= 1;
      assertThatThrownBy(() -> decode(600, altered)).hasMessageContaining("an LZ4 buffer");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, Integer.MAX_VALUE})
  void aWrongDeclaredSizeIsAnError(int size) throws IOException {
    byte[] frame = frame(utf8("abc"));
    assertThatThrownBy(() -> decode(size, frame)).isInstanceOf(ArrowbicException.class);
    assertThat(allocator.getPeakMemoryAllocation()).isLessThan(1 << 20);
  }
}
