package io.arrowbic.io;

/** What a write does about the data that its target already holds. */
public enum WriteMode {
  /**
   * Refuses a file that exists, and a directory that holds data. If no mode is chosen, such a
   * directory is refused too, but a file is replaced.
   */
  CREATE,
  /**
   * Adds files to a directory, which is made if it is missing. Other partition columns than the
   * directory's are refused, and so is a column whose type does not merge with the directory's.
   */
  APPEND,
  /** Replaces a file, or all data files of the same format in a directory. */
  OVERWRITE,
  /**
   * Replaces the partitions that get a row, and keeps the others. It needs partition columns, and
   * refuses what {@link #APPEND} refuses.
   */
  REPLACE_PARTITIONS
}
