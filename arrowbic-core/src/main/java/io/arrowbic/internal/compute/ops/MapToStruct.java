package io.arrowbic.internal.compute.ops;

import io.arrowbic.codec.Buffers;
import io.arrowbic.codec.Chunk;
import io.arrowbic.codec.ValidityWriter;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.column.chunk.ChunkView;
import io.arrowbic.internal.column.chunk.ColumnData;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.copy.Chunks;
import io.arrowbic.internal.column.field.ColumnRoute;
import io.arrowbic.internal.column.field.Fields;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.column.field.TypeNames;
import io.arrowbic.internal.column.layout.Cast;
import io.arrowbic.internal.column.layout.ColumnPath;
import io.arrowbic.internal.column.layout.RecordFields;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.internal.util.Printable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Turns a map with text keys into a struct with a member for each key. */
public final class MapToStruct implements Reshaper {
  private static final int MAX_FOUND_KEYS = 1000;

  private final ColumnPath path;
  private final Memory memory;
  private final ColumnRoute route;
  private final Field map;
  private final Field value;
  private final boolean keysGiven;
  private final Map<String, Integer> members = new LinkedHashMap<>();

  private interface EntryAction {
    void accept(int position, int entry, String key);
  }

  /** With no keys given, the scan finds them in first-seen order. */
  public MapToStruct(Field items, ColumnPath path, @Nullable List<String> keys, Memory memory) {
    this.path = path;
    this.memory = memory;
    this.route = path.resolve(items).throughLists();
    this.map = Layouts.decoded(route.leaf());
    if (!(map.getType() instanceof ArrowType.Map)) {
      throw error(": expected a map, but it is " + TypeNames.of(map), "Name a map column.");
    }
    List<Field> entry = map.getChildren().get(0).getChildren();
    ArrowType keyType = Layouts.plain(entry.get(0)).getType();
    if (!(keyType instanceof ArrowType.Utf8)) {
      throw error(
          ": expected keys of text, but they are " + TypeNames.of(keyType), "Keep it as a map.");
    }
    this.value = Fields.withNullable(entry.get(1), true);
    this.keysGiven = keys != null;
    for (String key : keys == null ? List.<String>of() : keys) {
      if (members.putIfAbsent(key, members.size()) != null) {
        throw error(": the key " + Printable.value(key) + " is given twice", "Give each key once.");
      }
    }
  }

  private ArrowbicException error(String problem, String remedy) {
    return Failures.of(
        "Cannot turn " + Printable.value("" + path) + " into a struct" + problem, remedy);
  }

  @Override
  public boolean needsScan() {
    return !keysGiven;
  }

  @Override
  public void scan(ColumnData data, long firstRow) {
    RouteRewriter.Change look =
        (leaf, rowOf) -> {
          try (Chunk chunk = Cast.inForm(route.leaf(), map, leaf, memory)) {
            forEachEntry(
                new ChunkView(map, chunk), (position, entry, key) -> note(key, position, rowOf));
          }
          return leaf.retain();
        };
    new RouteRewriter(route, RouteRewriter.Structs.DROP, memory)
        .apply(data, firstRow, map, look)
        .close();
  }

  private void note(String key, int position, IntToLongFunction rowOf) {
    members.putIfAbsent(key, members.size());
    if (members.size() > MAX_FOUND_KEYS) {
      throw error(
          " at row " + rowOf.applyAsLong(position) + ": too many keys, more than " + MAX_FOUND_KEYS,
          "Keep it as a map, or give the keys up front if each really deserves a column.");
    }
  }

  private static void forEachEntry(ChunkView map, EntryAction action) {
    ChunkView keys = map.child(0).child(0);
    for (int position = 0; position < map.chunk().length(); position++) {
      int start = map.isNull(position) ? 0 : (int) map.start(position);
      int end = map.isNull(position) ? 0 : start + (int) map.size(position);
      for (int entry = start; entry < end; entry++) {
        action.accept(position, entry, new String(keys.bytes(entry), StandardCharsets.UTF_8));
      }
    }
  }

  @Override
  public Field field() {
    return new RouteRewriter(route, RouteRewriter.Structs.KEEP, memory).field(struct());
  }

  private Field struct() {
    return RecordFields.with(
        Fields.withChildren(
            Fields.withType(Fields.withoutExtension(map), ArrowType.Struct.INSTANCE), List.of()),
        members.keySet().stream().map(key -> Fields.withName(value, key)).toList());
  }

  @Override
  public void apply(ColumnData data, long firstRow, Consumer<ColumnData> output) {

    // Every row takes room for every key, so sparse maps grow a great deal.
    long rowBytes = (long) Long.BYTES * members.size() * leaves(value);
    new RouteRewriter(route, RouteRewriter.Structs.KEEP, memory)
        .inPieces(data, firstRow, struct(), this::spread, rowBytes, output);
  }

  private static int leaves(Field field) {
    return Math.max(1, field.getChildren().stream().mapToInt(MapToStruct::leaves).sum());
  }

  private Chunk spread(Chunk leaf, IntToLongFunction rowOf) {
    try (Buffers held = memory.newBuffers()) {
      ChunkView view = new ChunkView(map, held.hold(Cast.inForm(route.leaf(), map, leaf, memory)));
      int[][] entries = new int[members.size()][leaf.length()];
      for (int[] member : entries) {
        Arrays.fill(member, -1);
      }
      forEachEntry(
          view,
          (position, entry, key) -> {
            Integer member = members.get(key);
            if (member == null || entries[member][position] >= 0) {
              throw lostEntry(key, member == null, rowOf.applyAsLong(position));
            }
            entries[member][position] = entry;
          });
      List<ChunkView> values = List.of(view.child(0).child(1));
      List<Chunk> children = new ArrayList<>();
      for (int[] member : entries) {
        children.add(held.hold(Chunks.pick(value, values, null, member, memory)));
      }
      return held.take(
          held.finish(
              leaf.length(),
              nullsOf(view, held),
              List.of(),
              RecordFields.chunks(children, leaf.length(), held, memory)));
    }
  }

  static ValidityWriter nullsOf(ChunkView view, Buffers buffers) {
    ValidityWriter validity = buffers.newValidity();
    for (int position = 0; position < view.chunk().length(); position++) {
      if (view.isNull(position)) {
        validity.setNull(position);
      }
    }
    return validity;
  }

  private ArrowbicException lostEntry(String key, boolean unknown, long row) {
    String head = " at row " + row + ": the key " + Printable.value(key);
    return unknown
        ? error(head + " is not among the keys", "Add it to them, or give none to have them found.")
        : error(head + " occurs twice", "Keep it as a map, or remove one of the two.");
  }
}
