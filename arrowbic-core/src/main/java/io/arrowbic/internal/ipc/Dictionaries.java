package io.arrowbic.internal.ipc;

import io.arrowbic.codec.Chunk;
import io.arrowbic.internal.column.chunk.Memory;
import io.arrowbic.internal.column.field.Layouts;
import io.arrowbic.internal.util.Printable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The dictionaries of an input, by id. A message is loaded only when a batch needs it, because a
 * dictionary may come before another that its own values are encoded with.
 */
final class Dictionaries implements AutoCloseable {
  private record Message(BatchHeader header, ArrowBuf body) {}

  private static final class Entry {
    final Field field;
    final DictionaryParts parts;
    final Deque<Message> unloaded = new ArrayDeque<>();
    boolean seen;

    Entry(Field field, Memory memory) {
      this.field = field;
      this.parts = new DictionaryParts(Layouts.values(field), memory);
    }

    void clear() {
      unloaded.forEach(message -> message.body().close());
      unloaded.clear();
      parts.clear();
    }
  }

  private final Map<Long, Entry> entries = new HashMap<>();
  private final boolean replaceable;
  private final BatchLoader loader;

  Dictionaries(Schema schema, boolean replaceable, BatchLoader loader, BufferAllocator allocator) {
    this.replaceable = replaceable;
    this.loader = loader;
    declare(schema.getFields(), new Memory(allocator, Memory.DEFAULT_CHUNK_BYTES));
  }

  private void declare(List<Field> fields, Memory memory) {
    for (Field field : fields) {
      if (field.getDictionary() != null) {
        Field first =
            entries.computeIfAbsent(field.getDictionary().getId(), id -> new Entry(field, memory))
                .field;
        if (!Layouts.same(Layouts.values(first), Layouts.values(field))) {
          throw IpcFailures.damaged(
              "columns %s and %s share a dictionary, but not a type"
                  .formatted(Printable.value(first.getName()), Printable.value(field.getName())));
        }
      }
      declare(field.getChildren(), memory);
    }
  }

  /** Notes a dictionary message. The caller keeps its reference to {@code body}. */
  void add(FramedHeader header, ArrowBuf body) {
    DictionaryBatch batch = header.content(MessageHeader.DictionaryBatch, new DictionaryBatch());
    Entry entry = entries.get(IpcFailures.parsing("a dictionary", batch::id));
    RecordBatch data = new RecordBatch();
    if (entry == null || IpcFailures.parsing("a dictionary", () -> batch.data(data) == null)) {
      throw IpcFailures.damaged("a dictionary has no values, or belongs to no column");
    }
    if (!IpcFailures.parsing("a dictionary", batch::isDelta)) {
      if (entry.seen && !replaceable) {
        throw IpcFailures.damaged(
            "the file has two dictionaries for column " + Printable.value(entry.field.getName()));
      }
      entry.clear();
    }
    entry.seen = true;
    entry.unloaded.add(new Message(BatchHeader.decode(header, data), body));
    body.getReferenceManager().retain();
  }

  /** The column of {@code indices}, which the caller keeps, with its dictionary as it is now. */
  Chunk attach(Field field, Chunk indices) {
    Entry entry = Objects.requireNonNull(entries.get(field.getDictionary().getId()));
    if (!entry.seen && indices.nullCount() < indices.length()) {
      throw IpcFailures.damaged(
          "column " + Printable.value(field.getName()) + " has no dictionary");
    }
    while (!entry.unloaded.isEmpty()) {
      Message message = entry.unloaded.remove();
      try (ArrowBuf body = message.body()) {
        List<Field> values = List.of(Layouts.values(entry.field));
        entry.parts.add(loader.load(values, message.header(), body, this, 0).get(0));
      }
    }
    return entry.parts.attach(field, indices);
  }

  @Override
  public void close() {
    entries.values().forEach(Entry::clear);
  }
}
