package dev.nearbench.io;

import dev.nearbench.io.internal.read.Columns;

/** Immutable settings for reading a file of points. */
public final class ReadOptions {
  private final String columns;
  private final Columns.Header header;

  private ReadOptions(String columns, Columns.Header header) {
    this.columns = columns;
    this.header = header;
  }

  /** Returns options that leave the columns and the header to the file. */
  public static ReadOptions defaults() {
    return new ReadOptions("", Columns.Header.DETECT);
  }

  /**
   * Chooses the coordinates, as {@code --columns} does: names, or numbers and ranges from 1, with
   * commas between.
   */
  public ReadOptions withColumns(String list) {
    return new ReadOptions(list, header);
  }

  /**
   * Sets whether the first line of text is a header even if it is all numbers, as {@code --header}
   * does.
   */
  public ReadOptions withHeader(boolean firstLine) {
    return new ReadOptions(columns, firstLine ? Columns.Header.PRESENT : Columns.Header.DETECT);
  }

  /**
   * Takes the first line of text as a point even if it looks like a header of numbers, as {@code
   * --no-header} does.
   */
  public ReadOptions withoutHeader() {
    return new ReadOptions(columns, Columns.Header.ABSENT);
  }

  Columns columns() {
    return new Columns(columns).withHeader(header);
  }
}
