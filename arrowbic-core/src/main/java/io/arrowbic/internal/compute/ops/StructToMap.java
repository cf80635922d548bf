package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.BufferWriter;
import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.binding.Binder;
import io.arrowbic.internal.binding.BoundColumn;
import io.arrowbic.internal.codec.nested.MapCodecs;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.column.layout.ColumnPath;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Turns a struct into a map from its members' names. A null member is an absent key. */
public final class StructToMap implements Reshaper {
  private static final Field KEY = Fields.required("key", ArrowType.Utf8.INSTANCE);

  private final ColumnPath path;
  private final Binder binder;
  private final Memory memory;
  private final RouteRewriter descent;
  private final Field struct;
  private final List<String> names;
  private final Field value;
  private final Field map;

  public StructToMap(Field items, ColumnPath path, Binder binder) {
    this.path = path;
    this.binder = binder;
    this.memory = binder.memory();
    this.descent =
        new RouteRewriter(path.resolve(items).throughLists(), RouteRewriter.Structs.KEEP, memory);
    this.struct = Layouts.decoded(descent.route().leaf());
    if (!RecordFields.isRecord(struct)) {
      throw error(
          "expected a record or a struct, but it is " + TypeNames.of(struct),
          "Name a struct column.");
    }
    this.names = RecordFields.of(struct).stream().map(Field::getName).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw error("two of its members have the same name", "Select one of them first.");
    }
    this.value = common(RecordFields.of(struct));
    this.map =
        Fields.withChildren(
            Fields.withType(Fields.withoutExtension(struct), new ArrowType.Map(false)),
            List.of(MapCodecs.entries(KEY, value)));
  }

  private ArrowbicException error(String problem, String remedy) {
    return Failures.of(
        "Cannot turn " + Printable.value(path.toString()) + " into a map: " + problem, remedy);
  }

  private Field common(List<Field> members) {
    Field common = Fields.nullable("value", ArrowType.Null.INSTANCE);
    for (Field member : members) {
      Field merged =
          new FieldMerge(binder)
              .common(common, Fields.withNullable(Fields.withName(member, "value"), true));
      if (merged == null) {
        throw error(
            "expected members of one type, but %s is %s and those before it are %s"
                .formatted(
                    Printable.value(member.getName()), TypeNames.of(member), TypeNames.of(common)),
            "Select members of one type first.");
      }
      common = merged;
    }
    return common;
  }

  @Override
  public boolean needsScan() {
    return false;
  }

  @Override
  public void scan(ColumnData data, long firstRow) {}

  @Override
  public Field field() {
    return descent.field(map);
  }

  @Override
  public void apply(ColumnData data, long firstRow, Consumer<ColumnData> output) {
    // Each entry repeats its key.

    long rowBytes = names.stream().mapToLong(name -> name.length() + 8L).sum();
    descent.inPieces(data, firstRow, map, (leaf, rowOf) -> collect(leaf), rowBytes, output);
  }

  private Chunk collect(Chunk leaf) {
    try (Buffers held = memory.newBuffers()) {
      List<ChunkView> members = new ArrayList<>();
      BufferWriter nameOffsets = held.newWriter();
      BufferWriter nameBytes = held.newWriter();
      nameOffsets.putInt(0);
      for (String name : names) {
        members.add(new ChunkView(value, held.hold(member(leaf, members.size()))));
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        nameBytes.putBytes(bytes, 0, bytes.length);
        nameOffsets.putInt((int) nameBytes.size());
      }
      ChunkView keys =
          new ChunkView(
              KEY, held.finish(names.size(), null, List.of(nameOffsets, nameBytes), List.of()));
      IntStream.Builder rows = IntStream.builder();
      IntStream.Builder owners = IntStream.builder();
      BufferWriter offsets = held.newWriter();
      int count = 0;
      offsets.putInt(0);
      for (int row = 0; row < leaf.length(); row++) {
        for (int member = 0; member < members.size(); member++) {
          if (!members.get(member).isNull(row)) {
            rows.add(row);
            owners.add(member);
            count++;
          }
        }
        offsets.putInt(count);
      }
      int[] which = owners.build().toArray();
      List<Chunk> entry =
          List.of(
              held.hold(Chunks.pick(KEY, List.of(keys), null, which, memory)),
              held.hold(Chunks.pick(value, members, which, rows.build().toArray(), memory)));
      ValidityWriter validity =
          MapToStruct.nullsOf(new ChunkView(descent.route().leaf(), leaf), held);
      return held.take(
          held.finish(
              leaf.length(),
              validity,
              List.of(offsets),
              List.of(held.finish(count, null, List.of(), entry))));
    }
  }

  /** A member in the common Field. */
  private Chunk member(Chunk leaf, int index) {
    Field field = Fields.withNullable(struct.getChildren().get(index), true);
    try (ColumnData.Builder one = new ColumnData.Builder()) {
      one.add(Chunks.child(descent.route().leaf(), leaf, index, memory));
      try (BoundColumn<Object> stored =
              new BoundColumn<>(binder.forRegeneratedClasses(field), one.build(field));
          ColumnData converted = stored.cast(value)) {
        Chunk chunk = Chunks.join(converted, 0, converted.size(), memory);
        if (chunk == null) {
          throw error(
              "one batch of its values outgrows their type", "Write it in smaller batches.");
        }
        return chunk;
      }
    }
  }
}
