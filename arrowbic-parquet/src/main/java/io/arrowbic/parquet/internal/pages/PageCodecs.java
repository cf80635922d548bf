package io.arrowbic.parquet.internal.pages;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.internal.bytes.FileRange;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.brotli.dec.BrotliInputStream;

/**
 * Decompresses pages in Java: what is needed before Dataset has them, and Brotli, which it lacks.
 */
public final class PageCodecs {
  private PageCodecs() {}

  /** The uncompressed content of a page. Version 2 keeps its levels as they are. */
  public static InputStream open(FileBytes file, Page page, CompressionCodec codec)
      throws IOException {
    long plain = 0;
    if (page.header().getType() == PageType.DATA_PAGE_V2) {
      var header = page.header().getData_page_header_v2();
      long levels =
          (long) header.getRepetition_levels_byte_length()
              + header.getDefinition_levels_byte_length();
      plain =
          header.isIs_compressed()
              ? Math.min(Math.max(levels, 0), page.storedBytes())
              : page.storedBytes();
    }
    InputStream levels = new FileRange(file, page.start(), page.start() + plain, 4096);
    return plain == page.storedBytes()
        ? levels
        : new SequenceInputStream(
            levels, expanded(new FileRange(file, page.start() + plain, page.end(), 4096), codec));
  }

  private static InputStream expanded(InputStream in, CompressionCodec codec) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> in;
      case SNAPPY -> new SnappyCompressorInputStream(in, 1 << 16);
      case GZIP -> new GZIPInputStream(in);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
      case LZ4_RAW -> new BlockLZ4CompressorInputStream(in);
      case BROTLI -> new BrotliInputStream(in);
      default -> throw new IOException(codec + " has more than one framing");
    };
  }

  /** A page's header as it is for the page's content from {@link #open}. */
  public static PageHeader uncompressed(PageHeader header) {
    PageHeader plain =
        new PageHeader(header).setCompressed_page_size(header.getUncompressed_page_size());
    plain.unsetCrc();
    return plain;
  }
}
