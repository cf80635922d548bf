package io.arrowbic.parquet.internal;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/**
 * One page of a column chunk.
 *
 * @param start where its data starts in the file, after the header
 * @param values its number of values, nulls included; 0 for a dictionary
 * @param decodedBytes an estimate of the memory that its values take
 */
record Page(PageHeader header, long start, int values, long decodedBytes) {
  long end() {
    return start + header.getCompressed_page_size();
  }

  boolean usesDictionary() {
    return usesDictionary(header);
  }

  static boolean usesDictionary(PageHeader header) {
    Encoding encoding =
        header.getType() == PageType.DATA_PAGE
            ? header.getData_page_header().getEncoding()
            : header.getData_page_header_v2().getEncoding();
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }
}
