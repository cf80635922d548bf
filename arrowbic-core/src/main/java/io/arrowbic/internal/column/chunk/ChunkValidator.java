package io.arrowbic.internal.column.chunk;

import io.arrowbic.codec.BufferReader;
import io.arrowbic.codec.Chunk;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.field.BufferSizes;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.Shape;
import io.arrowbic.internal.column.field.TypeRules;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Checks a chunk from outside, so that all later code can trust its structure. The work is linear
 * in the size of the buffers, whatever row counts they claim. Values, UTF-8 among them, are checked
 * as they are decoded.
 */
public final class ChunkValidator {
  private final @Nullable ChunkValidator parent;
  private final Field field;
  private final Chunk chunk;
  private final Shape shape;
  private final int width;
  private final int rows;
  private final long firstRow;

  private ChunkValidator(@Nullable ChunkValidator parent, Field field, Chunk chunk, long firstRow) {
    this.parent = parent;
    this.field = field;
    this.chunk = chunk;
    this.shape = Shape.of(field);
    this.width = Shape.width(field);
    this.rows = chunk.length();
    this.firstRow = firstRow;
  }

  /** Checks a Field, its chunk and the dictionaries, at every depth. */
  public static void check(Field field, Chunk chunk) {
    TypeRules.check(field);
    new ChunkValidator(null, field, chunk, 0).check(true);
  }

  /**
   * Checks a column whose Field and dictionaries are known to be valid.
   *
   * @param firstRow where its batch starts in the whole input
   */
  public static void checkColumn(Field field, Chunk chunk, long firstRow) {
    new ChunkValidator(null, field, chunk, firstRow).check(false);
  }

  /** The zero bits among the first {@code rows} of a bitmap. */
  public static int countNulls(ArrowBuf validity, int rows) {
    BufferReader bits = new BufferReader(validity);
    int valid = 0;
    for (int word = 0; word < rows >> 6; word++) {
      valid += Long.bitCount(bits.getLong(8L * word));
    }
    for (int row = rows & -64; row < rows; row++) {
      valid += bits.getBit(row) ? 1 : 0;
    }
    return rows - valid;
  }

  private void check(boolean dictionaries) {
    checkSizes();
    checkNulls();
    for (int i = 0; i < chunk.children().size(); i++) {
      new ChunkValidator(this, field.getChildren().get(i), child(i), firstRow).check(dictionaries);
    }
    switch (shape) {
      case NULL, BITS, FIXED -> {}
      case DICTIONARY -> checkIndices(dictionaries);
      case BYTES -> checkOffsets(chunk.buffers().get(1).writerIndex());
      case BYTES_VIEW -> checkViews();
      case LIST -> {
        checkOffsets(child(0).length());
        checkMapKeys();
      }
      case LIST_VIEW -> checkListViews();
      case FIXED_LIST -> checkChildLengths((long) rows * width);
      case STRUCT -> checkChildLengths(rows);
      case UNION -> checkUnion();
      case RUN_END -> checkRunEnds();
    }
  }

  private void checkSizes() {
    List<ArrowBuf> buffers = chunk.buffers();
    int children = shape == Shape.DICTIONARY ? 0 : field.getChildren().size();
    int expected = BufferSizes.count(field);
    if (rows < 0) {
      throw fault("its length is negative");
    }
    if (chunk.children().size() != children
        || buffers.size() < expected
        || (buffers.size() > expected && shape != Shape.BYTES_VIEW)) {
      throw fault("its buffers and children are not those of its type");
    }
    for (int i = 0; i < expected; i++) {
      checkSize(buffers.get(i), BufferSizes.of(field, i, rows));
    }
  }

  private void checkSize(ArrowBuf buffer, long needed) {
    if (buffer.writerIndex() < needed) {
      throw fault(
          rows + " values need " + needed + " bytes, but a buffer has " + buffer.writerIndex());
    }
  }

  private void checkNulls() {
    ArrowBuf validity = chunk.validity();
    int nulls = shape == Shape.NULL ? rows : 0;
    if (validity != null && shape.hasBitmap()) {
      checkSize(validity, BufferSizes.bitmap(rows));
      nulls = countNulls(validity, rows);
    }
    if (nulls != chunk.nullCount()) {
      throw fault("it declares " + chunk.nullCount() + " nulls, but marks " + nulls);
    }
  }

  private void checkOffsets(long limit) {
    BufferReader offsets = reader(0);
    long previous = 0;
    for (long at = 0, end = (long) rows * width; at <= end; at += width) {
      long offset = width == 4 ? offsets.getInt(at) : offsets.getLong(at);
      if (offset < previous || offset > limit) {
        throw fault(
            "offset " + at / width + " is " + offset + ", outside " + previous + " to " + limit);
      }
      previous = offset;
    }
  }

  private void checkMapKeys() {
    if (!(field.getType() instanceof ArrowType.Map)) {
      return;
    }
    for (Chunk level : List.of(child(0), child(0).children().get(0))) {
      if (level.nullCount() == 0) {
        continue;
      }
      BufferReader offsets = reader(0);
      BufferReader maps = validity(chunk);
      BufferReader present = validity(level);
      for (int row = 0; row < rows; row++) {
        int end = isValid(maps, row) ? offsets.getInt(4L * row + 4) : 0;
        for (int entry = offsets.getInt(4L * row); entry < end; entry++) {
          if (present == null || !present.getBit(entry)) {
            throw fault("map " + row + " has a null key");
          }
        }
      }
    }
  }

  private void checkViews() {
    BufferReader views = reader(0);
    BufferReader validity = validity(chunk);
    List<ArrowBuf> buffers = chunk.buffers();
    for (int row = 0; row < rows; row++) {
      long at = (long) row * width;
      int length = views.getInt(at);
      if ((length >= 0 && length <= ChunkView.INLINE_BYTES) || !isValid(validity, row)) {
        continue;
      }
      int buffer = views.getInt(at + 8);
      int offset = views.getInt(at + 12);
      if ((length | buffer | offset) < 0
          || buffer >= buffers.size() - 1
          || (long) offset + length > buffers.get(buffer + 1).writerIndex()) {
        throw fault("view " + row + " points outside its data");
      }
      if (views.getInt(at + 4) != buffers.get(buffer + 1).getInt(offset)) {
        throw fault("view " + row + " does not start as its data does");
      }
    }
  }

  private void checkListViews() {
    BufferReader offsets = reader(0);
    BufferReader sizes = reader(1);
    int limit = child(0).length();
    for (int row = 0; row < rows; row++) {
      long offset = offsets.getInteger(row, width);
      long size = sizes.getInteger(row, width);
      if ((offset | size) < 0 || size > limit - offset) {
        throw fault("list " + row + " lies outside its " + limit + " elements");
      }
    }
  }

  private void checkIndices(boolean dictionaries) {
    Chunk dictionary = chunk.dictionary();
    if (dictionary == null) {
      throw fault("its dictionary is missing");
    }
    if (dictionaries) {
      new ChunkValidator(parent, Layouts.values(field), dictionary, firstRow).check(true);
    }
    BufferReader indices = reader(0);
    BufferReader validity = validity(chunk);
    long mask = field.getDictionary().getIndexType().getIsSigned() ? -1L : -1L >>> (64 - 8 * width);
    int limit = dictionary.length();
    for (int row = 0; row < rows; row++) {
      long index = indices.getInteger(row, width) & mask;
      if ((index < 0 || index >= limit) && isValid(validity, row)) {
        throw fault("index " + row + " is " + index + ", in a dictionary of " + limit + " values");
      }
    }
  }

  private void checkChildLengths(long needed) {
    for (Chunk child : chunk.children()) {
      if (child.length() < needed) {
        throw fault("it needs " + needed + " values of a child that has " + child.length());
      }
    }
  }

  private void checkUnion() {
    int[] lengths = new int[256];
    Arrays.fill(lengths, -1);
    for (int i = 0; i < chunk.children().size(); i++) {
      lengths[Layouts.typeId(field, i)] = child(i).length();
    }
    BufferReader types = reader(0);
    BufferReader offsets = chunk.buffers().size() == 2 ? reader(1) : null;
    if (offsets == null) {
      checkChildLengths(rows);
    }
    for (int row = 0; row < rows; row++) {
      int length = lengths[types.getByte(row) & 0xff];
      if (length < 0) {
        throw fault("value " + row + " has the unknown type id " + types.getByte(row));
      }
      int offset = offsets == null ? row : offsets.getInt(4L * row);
      if (offset < 0 || offset >= length) {
        throw fault("value " + row + " lies outside its child");
      }
    }
  }

  private void checkRunEnds() {
    Chunk runs = child(0);
    if (runs.nullCount() != 0 || child(1).length() < runs.length()) {
      throw fault("a run lacks its end or its value");
    }
    BufferReader ends = new BufferReader(runs.buffers().get(0));
    int endWidth = Shape.width(field.getChildren().get(0));
    long previous = 0;
    for (int run = 0; run < runs.length(); run++) {
      long end = ends.getInteger(run, endWidth);
      if (end <= previous) {
        throw fault("run " + run + " ends at " + end + ", which is not after " + previous);
      }
      previous = end;
    }
    if (previous < rows) {
      throw fault("its runs cover " + previous + " of " + rows + " values");
    }
  }

  private Chunk child(int index) {
    return chunk.children().get(index);
  }

  private BufferReader reader(int index) {
    return new BufferReader(chunk.buffers().get(index));
  }

  private static @Nullable BufferReader validity(Chunk chunk) {
    ArrowBuf validity = chunk.validity();
    return validity == null ? null : new BufferReader(validity);
  }

  private static boolean isValid(@Nullable BufferReader validity, int row) {
    return validity == null || validity.getBit(row);
  }

  private String path() {
    String above = parent == null ? "" : parent.path();
    return above.isEmpty() ? field.getName() : above + "." + field.getName();
  }

  private ArrowbicException fault(String problem) {
    return Failures.of(
        "Column "
            + Printable.value(path())
            + " is damaged"
            + (firstRow == 0 ? "" : " in the batch that starts at row " + firstRow)
            + ": "
            + problem,
        "Copy or write the data again; if that does not help, its writer is at fault.");
  }
}
