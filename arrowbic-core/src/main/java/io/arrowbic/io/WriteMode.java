package io.arrowbic.io;

/** What a write does about the data that its target directory already holds. */
public enum WriteMode {
  /** The default: a file is replaced, and a directory that holds data is refused. */
  CREATE,
  /** Adds files to a directory, which is made if it is missing. */
  APPEND,
  /** Replaces a file, or all data files of the same format in a directory. */
  OVERWRITE
}
