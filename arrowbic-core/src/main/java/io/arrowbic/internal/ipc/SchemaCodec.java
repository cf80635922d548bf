package io.arrowbic.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.arrowbic.io.Limits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.vector.types.pojo.Schema;

/** A Schema as an IPC message, which is also what Parquet's {@code ARROW:schema} holds. */
public final class SchemaCodec {
  private SchemaCodec() {}

  /**
   * The message with its prefix and padding. Equal schemas give equal bytes. Dictionaries are
   * numbered from 0, parents first, whatever ids the Fields have.
   */
  public static byte[] encode(Schema schema) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    return Header.encode(builder, MessageHeader.Schema, SchemaWriter.write(builder, schema), 0);
  }

  /** The checked schema of a message with either prefix, in the form of {@code Fields}. */
  public static Schema decode(byte[] message, Limits limits) {
    ByteBuffer bytes = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    if (message.length < 8) {
      throw Failures.damaged("the schema is cut short");
    }
    bytes.position(bytes.getInt(0) == Header.CONTINUATION ? 8 : 4);
    Failures.checkMetadataSize(bytes.remaining(), limits);
    return Header.decode(bytes.slice()).schema(limits);
  }
}
