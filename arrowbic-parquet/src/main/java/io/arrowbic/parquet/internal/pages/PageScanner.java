package io.arrowbic.parquet.internal.pages;

import io.arrowbic.error.ArrowbicException;
import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.bytes.FileRange;
import io.arrowbic.internal.failure.Failures;
import io.arrowbic.io.Limits;
import io.arrowbic.parquet.internal.schema.LeafColumn;
import io.arrowbic.parquet.internal.schema.ParquetFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds the pages of one column chunk, and checks their headers. It decodes no value. */
public final class PageScanner {
  /** Early versions of parquet-mr left the dictionary's header out of a chunk's size. */
  private static final int SIZE_SLACK = 100;

  private static final int MAX_HEADER_BYTES = 16 << 20;

  private final ColumnMetaData chunk;
  private final LeafColumn leaf;
  private final Limits limits;
  private final long rows;
  private final long start;
  private final long end;
  private @Nullable Page dictionary;

  public PageScanner(
      ParquetFooter footer, ColumnChunk column, long rows, LeafColumn leaf, Limits limits) {
    this.chunk = metadata(column, rows, leaf);
    this.leaf = leaf;
    this.limits = limits;
    this.rows = rows;
    this.start = bytesOf(chunk).start();
    long size = chunk.getTotal_compressed_size();
    if (start < ParquetFooter.MAGIC_BYTES || size < 0 || size > footer.start() - start) {
      throw damaged(leaf, "lies outside the file");
    }
    this.end = Math.min(footer.start(), start + size + SIZE_SLACK);
  }

  static FileBytes.Range bytesOf(ColumnMetaData chunk) {
    long data = chunk.getData_page_offset();
    long dictionary = chunk.getDictionary_page_offset();
    long start = dictionary > 0 && dictionary < data ? dictionary : data;
    return new FileBytes.Range(start, start + chunk.getTotal_compressed_size());
  }

  /** The bytes that {@link #all} reads from. */
  public FileBytes.Range bytes() {
    return bytesOf(chunk);
  }

  /** The bytes that {@link #some} reads from. */
  public List<FileBytes.Range> bytes(PageIndex index, int[] chosen) {
    return Stream.concat(
            Stream.of(new FileBytes.Range(start, index.bytes(0).start())),
            IntStream.of(chosen).mapToObj(index::bytes))
        .toList();
  }

  /** Every page. The index tells their rows where they hold lists. */
  public PageRun all(FileBytes file, @Nullable PageIndex index) {
    List<Page> pages = new ArrayList<>();
    long position = start;
    for (long left = chunk.getNum_values(); left > 0; ) {
      // A page may end within the slack, but one that starts there is the next column's.
      if (position >= start + chunk.getTotal_compressed_size()) {
        throw damaged(leaf, "has fewer values in its pages than its footer claims");
      }
      Page page = page(file, position, end);
      if (page.values() > left) {
        throw damaged(leaf, "has a page that runs past its end");
      } else if (page.values() > 0) {
        pages.add(page);
      }
      position = page.end();
      left -= page.values();
    }
    boolean indexed = index != null && index.pages().size() == pages.size();
    long row = 0;
    for (int i = 0; i < pages.size(); i++) {
      Page page = pages.get(i);
      RowRange own =
          leaf.maxRepetition() == 0
              ? new RowRange(row, row + page.values())
              : pages.size() == 1
                  ? new RowRange(0, rows)
                  : index != null && indexed ? index.rows(i) : null;
      pages.set(i, page.withRows(own));
      row += page.values();
    }
    return run(file, pages);
  }

  /** The dictionary and some pages, with no look at the others. */
  public PageRun some(FileBytes file, PageIndex index, int[] chosen) {
    long first = index.bytes(0).start();
    if (start < first && (page(file, start, first).end() != first || dictionary == null)) {
      throw wrongIndex();
    }
    List<Page> pages = new ArrayList<>();
    for (int at : chosen) {
      FileBytes.Range bytes = index.bytes(at);
      Page page = page(file, bytes.start(), bytes.end());
      long extra = page.values() - index.rows(at).size();
      if (page.end() != bytes.end() || extra < 0 || (extra > 0 && leaf.maxRepetition() == 0)) {
        throw wrongIndex();
      }
      pages.add(page.withRows(index.rows(at)));
    }
    return run(file, pages);
  }

  private ArrowbicException wrongIndex() {
    return damaged(leaf, "does not have the pages that its index lists");
  }

  private Page page(FileBytes file, long position, long limit) {
    FileRange in = new FileRange(file, position, limit, 256);
    PageHeader header = new PageHeader();
    Thrift.read(
        header,
        in,
        Math.min(MAX_HEADER_BYTES, limit - position),
        () -> "a page header of column " + leaf.name());
    int values = values(header, leaf);
    if (in.position() + header.getCompressed_page_size() > limit) {
      throw damaged(leaf, "has a page that runs past its end");
    }
    checkSize(header.getUncompressed_page_size(), leaf, limits);
    Page page =
        new Page(
            header,
            in.position(),
            values,
            decodedBytes(header, values, leaf, chunk, dictionary),
            null,
            Page.WHOLE);
    if (header.getType() == PageType.DICTIONARY_PAGE) {
      if (dictionary != null) {
        throw damaged(leaf, "has two dictionaries");
      }
      dictionary = page;
    }
    return page;
  }

  private PageRun run(FileBytes file, List<Page> pages) {
    Statistics statistics = chunk.getStatistics();
    boolean noNulls =
        leaf.maxDefinition() == 0
            || (statistics != null
                && statistics.isSetNull_count()
                && statistics.getNull_count() == 0);
    PageRun run = new PageRun(leaf, chunk.getCodec(), !noNulls, dictionary, pages, false);
    PageRun chosen = DictionaryGrowth.isUnsafe(file, run, chunk) ? run.indexed() : run;
    List<Page> bounded = new ArrayList<>();
    for (Page page : chosen.pages()) {
      boolean prefixed = PrefixedPage.is(page, chosen);
      Page sized = prefixed ? PrefixedPage.measured(file, chosen, page) : page;
      checkSize(sized.decodedBytes(), leaf, limits);
      bounded.addAll(prefixed ? PrefixedPage.parts(file, chosen, sized) : List.of(page));
    }
    return chosen.with(bounded);
  }

  private static void checkSize(long bytes, LeafColumn leaf, Limits limits) {
    if (bytes > limits.messageBytes()) {
      throw Failures.pastLimit(
          "A page of " + bytes + " bytes in column " + leaf.name(),
          limits.messageBytes(),
          "withMessageBytes");
    }
  }

  /** The bytes in all values of a chunk of byte arrays, or 0 if its writer does not say. */
  public static long statedBytes(ColumnMetaData chunk) {
    return chunk.isSetSize_statistics()
        ? chunk.getSize_statistics().getUnencoded_byte_array_data_bytes()
        : 0;
  }

  private static ColumnMetaData metadata(ColumnChunk column, long rows, LeafColumn leaf) {
    ColumnMetaData chunk = column.getMeta_data();
    if (column.isSetCrypto_metadata()) {
      throw ParquetFailures.encrypted("Column " + leaf.name());
    } else if (column.isSetFile_path() && !column.getFile_path().isEmpty()) {
      throw Failures.of(
          "The file only describes data that lies in other files", "Read their directory.");
    } else if (chunk == null || chunk.getType() != leaf.type()) {
      throw damaged(leaf, "does not have the type that the schema gives it");
    } else if (chunk.getCodec() == CompressionCodec.LZO) {
      throw Failures.of(
          "Column " + leaf.name() + " is compressed with LZO, which Arrow Dataset cannot read",
          "Leave it out, or write the file with another codec.");
    }
    long extra = chunk.getNum_values() - rows;
    if (chunk.getNum_values() < 0 || extra < 0 || (extra > 0 && leaf.maxRepetition() == 0)) {
      throw damaged(leaf, "has " + chunk.getNum_values() + " values for " + rows + " rows");
    }
    return chunk;
  }

  /** The values that a page adds to its column, once its counts and sizes are found possible. */
  private static int values(PageHeader header, LeafColumn leaf) {
    int values =
        switch (header.getType()) {
          case DATA_PAGE ->
              header.isSetData_page_header() ? header.getData_page_header().getNum_values() : -1;
          case DATA_PAGE_V2 ->
              header.isSetData_page_header_v2()
                  ? header.getData_page_header_v2().getNum_values()
                  : -1;
          case DICTIONARY_PAGE -> holdsItsEntries(header, leaf) ? 0 : -1;
          case INDEX_PAGE -> 0;
        };
    if (values < 0
        || header.getCompressed_page_size() < 0
        || header.getUncompressed_page_size() < 0) {
      throw damaged(leaf, "has a page with an impossible header");
    }
    return values;
  }

  /** Dataset allocates for the entries before it reads them. */
  private static boolean holdsItsEntries(PageHeader header, LeafColumn leaf) {
    long entries =
        header.isSetDictionary_page_header()
            ? header.getDictionary_page_header().getNum_values()
            : -1;
    long bytes = leaf.type() == Type.BOOLEAN ? entries / 8 : entries * leaf.width();
    Encoding encoding = entries < 0 ? null : header.getDictionary_page_header().getEncoding();
    return (encoding == Encoding.PLAIN || encoding == Encoding.PLAIN_DICTIONARY)
        && bytes <= header.getUncompressed_page_size();
  }

  private static long decodedBytes(
      PageHeader header,
      int values,
      LeafColumn leaf,
      ColumnMetaData chunk,
      @Nullable Page dictionary) {
    long each = leaf.width();
    if (values > 0 && leaf.type() == Type.BYTE_ARRAY) {
      long total = statedBytes(chunk);
      if (total > 0) {
        each += Math.min(total / chunk.getNum_values(), Integer.MAX_VALUE);
      } else if (dictionary != null && Page.usesDictionary(header)) {

        each = Math.max(each, dictionary.decodedBytes() / Math.max(1, dictionary.entries()));
      }
    }
    return Math.max(header.getUncompressed_page_size(), each * values);
  }

  private static ArrowbicException damaged(LeafColumn leaf, String problem) {
    return ParquetFailures.damaged("column " + leaf.name() + " " + problem);
  }
}
