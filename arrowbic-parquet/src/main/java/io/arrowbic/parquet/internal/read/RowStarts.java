package io.arrowbic.parquet.internal.read;

import io.arrowbic.internal.bytes.FileBytes;
import io.arrowbic.parquet.internal.pages.HybridRuns;
import io.arrowbic.parquet.internal.pages.Page;
import io.arrowbic.parquet.internal.pages.PageCodecs;
import io.arrowbic.parquet.internal.pages.PageRun;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** Finds the pages at which a column chunk can be cut. Some writers end a page inside a list. */
final class RowStarts {
  private RowStarts() {}

  /** Whether a page is known to begin with a new row. */
  static boolean startsRow(FileBytes file, PageRun run, Page page) {
    int maxLevel = run.leaf().maxRepetition();
    if (maxLevel == 0
        || page.firstValue() > 0
        || page.header().getType() == PageType.DATA_PAGE_V2) {
      return true;
    } else if (page.header().getData_page_header().getRepetition_level_encoding() != Encoding.RLE) {
      return false;
    }
    try (InputStream in = PageCodecs.open(file, page, run.codec())) {
      // The levels' length, a run's header of at most five bytes, and its first level.
      byte[] head = Arrays.copyOf(in.readNBytes(10), 32);
      return new HybridRuns(head, 4, HybridRuns.bits(maxLevel)).next() == 0;
    } catch (IOException | RuntimeException e) {
      // Decoding the page will say what is wrong with it.
      return false;
    }
  }
}
