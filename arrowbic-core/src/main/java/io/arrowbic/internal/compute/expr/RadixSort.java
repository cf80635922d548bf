package io.arrowbic.internal.compute.expr;

/** A stable radix sort of rows by a 64-bit word each, most significant bits first. */
final class RadixSort {
  private static final int INSERTION_ROWS = 24;
  private static final int MAX_DIGIT_BITS = 11;

  /** The rows, in the order reached so far. */
  final int[] rows;

  /** The word of the row at the same index. */
  final long[] words;

  private final int[] spareRows;
  private final long[] spareWords;

  RadixSort(int[] rows) {
    this.rows = rows;
    this.words = new long[rows.length];
    this.spareRows = new int[rows.length];
    this.spareWords = new long[rows.length];
  }

  void sort(int from, int to) {
    if (to - from <= INSERTION_ROWS) {
      insert(from, to);
      return;
    }
    long min = words[from];
    long max = min;
    for (int i = from + 1; i < to; i++) {
      min = Math.min(min, words[i]);
      max = Math.max(max, words[i]);
    }
    if (min == max) {
      return;
    }
    // Digits are taken from the range that the words really span, so that none is spent on bits
    // which they all share.
    int digitBits = Math.min(MAX_DIGIT_BITS, 31 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
    int[] next = new int[(int) ((max - min) >>> shift) + 2];
    for (int i = from; i < to; i++) {
      next[(int) ((words[i] - min) >>> shift) + 1]++;
    }
    next[0] = from;
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = from; i < to; i++) {
      int at = next[(int) ((words[i] - min) >>> shift)]++;
      spareWords[at] = words[i];
      spareRows[at] = rows[i];
    }
    System.arraycopy(spareWords, from, words, from, to - from);
    System.arraycopy(spareRows, from, rows, from, to - from);
    for (int digit = 0, start = from; shift > 0 && start < to; start = next[digit++]) {
      sort(start, next[digit]);
    }
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }

  /** The end of the run of equal words that starts at {@code from}. */
  int endOfRun(int from, int to) {
    int end = from + 1;
    while (end < to && words[end] == words[from]) {
      end++;
    }
    return end;
  }
}
