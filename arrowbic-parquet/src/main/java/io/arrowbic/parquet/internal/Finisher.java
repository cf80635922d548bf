package io.arrowbic.parquet.internal;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.arrowbic.io.Compression;
import io.arrowbic.io.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Does to one row group what Dataset's writer cannot be told to do: it compresses the pages, gives
 * them checksums, and drops the dictionaries that do not pay.
 */
final class Finisher implements AutoCloseable {
  private static final Limits UNLIMITED =
      Limits.DEFAULTS.withMetadataBytes(Long.MAX_VALUE).withMessageBytes(Long.MAX_VALUE);
  private static final int HEADER_ROOM = 64;

  private final BufferAllocator allocator;
  private final @Nullable ZstdCompressCtx zstd;
  private final List<ArrowBuf> pages = new ArrayList<>();
  private long size;
  private long uncompressedSize;

  Finisher(Compression compression, int level, BufferAllocator allocator) {
    this.allocator = allocator;
    this.zstd = compression == Compression.ZSTD ? new ZstdCompressCtx().setLevel(level) : null;
  }

  /** Finishes a file of Dataset's that has one row group, of {@code rows} rows of these leaves. */
  Segment finish(Path path, List<Leaf> leaves, int rows) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      Footer footer = Footer.read(file, UNLIMITED);
      RowGroup group = footer.metadata().getRow_groups().get(0);
      if (group.getNum_rows() != rows) {
        throw new IOException(
            "Arrow Dataset wrote " + group.getNum_rows() + " of " + rows + " rows");
      }
      List<ColumnChunk> columns = new ArrayList<>();
      for (Leaf leaf : leaves) {
        ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
        try (LoadedPages loaded =
            new LoadedPages(file, PageRun.of(file, footer, group, leaf, UNLIMITED), allocator)) {
          rewrite(loaded, chunk.setPath_in_schema(leaf.path()));
        }
        // A new entry, with no page index: a row group has only a page or two in each column.
        columns.add(new ColumnChunk(0).setMeta_data(chunk));
      }
      RowGroup finished =
          new RowGroup(columns, uncompressedSize, rows).setTotal_compressed_size(size);
      Segment segment =
          new Segment(
              finished,
              footer.metadata().getColumn_orders(),
              footer.metadata().getCreated_by(),
              List.copyOf(pages));
      pages.clear();
      return segment;
    }
  }

  private void rewrite(LoadedPages loaded, ColumnMetaData chunk) throws IOException {
    long start = size;
    long uncompressedStart = uncompressedSize;
    Page dictionary = loaded.run().dictionary();
    boolean plain = dictionary != null && !loaded.dictionaryPays();
    chunk.unsetDictionary_page_offset();
    if (plain) {
      chunk.setEncodings(List.of(Encoding.PLAIN, Encoding.RLE)).unsetEncoding_stats();
    } else if (dictionary != null) {
      chunk.setDictionary_page_offset(size);
      add(dictionary.header(), loaded.data(dictionary));
    }
    chunk.setData_page_offset(size);
    for (Page page : loaded.run().pages()) {
      if (plain && page.usesDictionary()) {
        try (ArrowBuf data = loaded.asPlain(page)) {
          page.header().getData_page_header().setEncoding(Encoding.PLAIN);
          add(page.header(), data.nioBuffer());
        }
      } else {
        add(page.header(), loaded.data(page));
      }
    }
    chunk
        .setCodec(zstd == null ? CompressionCodec.UNCOMPRESSED : CompressionCodec.ZSTD)
        .setTotal_compressed_size(size - start)
        .setTotal_uncompressed_size(uncompressedSize - uncompressedStart);
  }

  private void add(PageHeader header, ByteBuffer data) throws IOException {
    int length = data.remaining();
    int room = Math.toIntExact(zstd == null ? length : Zstd.compressBound(length));
    ArrowBuf page = allocator.buffer((long) HEADER_ROOM + room);
    pages.add(page);
    ByteBuffer body = page.nioBuffer(HEADER_ROOM, room).slice();
    if (zstd == null) {
      body.put(data);
    } else {
      zstd.compress(body, data);
    }
    int stored = body.flip().remaining();
    CRC32 checksum = new CRC32();
    checksum.update(body);
    if (header.isSetData_page_header()) {
      header.getData_page_header().unsetStatistics();
    }
    byte[] head =
        Thrift.bytes(
            header
                .setUncompressed_page_size(length)
                .setCompressed_page_size(stored)
                .setCrc((int) checksum.getValue()));
    page.setBytes(HEADER_ROOM - head.length, head);
    page.writerIndex(HEADER_ROOM + stored).readerIndex(HEADER_ROOM - head.length);
    size += head.length + stored;
    uncompressedSize += head.length + length;
  }

  @Override
  public void close() {
    pages.forEach(ArrowBuf::close);
    if (zstd != null) {
      zstd.close();
    }
  }
}
