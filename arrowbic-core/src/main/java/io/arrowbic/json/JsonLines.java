package io.arrowbic.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.arrowbic.array.ArrowbicArray;
import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.Internals;
import io.arrowbic.internal.bind.ArrayContent;
import io.arrowbic.internal.bind.Binding;
import io.arrowbic.internal.bind.JsonValues;
import io.arrowbic.internal.data.ColumnData;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Iterator;

/** Prints items as JSON, one UTF-8 line each, in the form that {@code arrowbic cat} uses. */
public final class JsonLines {
  private JsonLines() {}

  /**
   * Prints the items of an array from their stored columns, so no item class is needed or made.
   *
   * @param array the items
   * @param out where they go; it is flushed, but not closed
   */
  public static void write(ArrowbicArray<?> array, OutputStream out) {
    write(array, 0, out);
  }

  /**
   * Prints one batch of a longer input.
   *
   * @param batch the items
   * @param firstRow the row of its first item in the whole input, for messages
   * @param out where they go; it is flushed, but not closed
   */
  public static void write(ArrowbicArray<?> batch, long firstRow, OutputStream out) {
    ArrayContent<?> content = Internals.content(batch);
    Binding<Object> plain = content.binding().binder().plain(batch.field());
    Writer text = new OutputStreamWriter(out, UTF_8);
    try (ColumnData data = content.acquire()) {
      try (JsonGenerator json = JsonValues.generator(text)) {
        for (Iterator<Object> items = plain.iterator(data, firstRow, null); items.hasNext(); ) {
          JsonValues.write(items.next(), json);
          json.writeRaw('\n');
        }
      } finally {
        text.flush();
      }
    } catch (IOException e) {
      throw new ArrowbicException(
          "Cannot write JSON: " + e.getMessage() + ".\nCheck the output.", e);
    }
  }
}
