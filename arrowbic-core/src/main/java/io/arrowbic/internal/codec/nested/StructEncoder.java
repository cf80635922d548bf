package io.arrowbic.internal.codec.nested;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.Codec;
import io.arrowbic.codec.Encoder;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.internal.util.Unchecked;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * Writes a struct. A subclass appends one value to each of {@link #members}, and counts the row.
 */
public abstract class StructEncoder<T> extends Encoder<T> {
  protected final Encoder<Object>[] members;
  private final Buffers buffers;
  private final List<Field> fields;
  private final ValidityWriter validity;
  private int rows;

  protected StructEncoder(Buffers buffers, Field field, List<? extends Codec<?>> codecs) {
    this.buffers = buffers;
    this.fields = field.getChildren();
    this.validity = buffers.newValidity();
    this.members = Unchecked.cast(new Encoder<?>[codecs.size()]);
    for (int i = 0; i < members.length; i++) {
      members[i] = Unchecked.cast(codecs.get(i).encoder(buffers));
    }
  }

  final int rows() {
    return rows;
  }

  protected final void countRow() {
    rows++;
  }

  @Override
  public final void skip() {
    validity.setNull(rows++);
    for (Encoder<Object> member : members) {
      member.skip();
    }
  }

  @Override
  public final Chunk finish() {
    List<Chunk> children = new ArrayList<>(members.length);
    for (int i = 0; i < members.length; i++) {
      children.add(finishChild(buffers, fields.get(i), members[i]));
    }
    int length = rows;
    rows = 0;
    return buffers.finish(length, validity, List.of(), children);
  }

  /**
   * Parquet's writer refuses a null in a required child even under a null parent, so the rows that
   * were skipped there become valid zeros.
   */
  static Chunk finishChild(Buffers buffers, Field field, Encoder<?> encoder) {
    Chunk child = encoder.finish();
    return field.isNullable() || child.validity() == null
        ? child
        : buffers.hold(child.withValidity(0, null));
  }
}
