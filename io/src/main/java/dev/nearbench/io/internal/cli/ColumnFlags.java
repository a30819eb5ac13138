package dev.nearbench.io.internal.cli;

import dev.nearbench.io.internal.read.Columns;
import picocli.CommandLine.Option;

/** The flags that say where a file's coordinates are. */
public final class ColumnFlags {
  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "The coordinates in each file: names, or numbers and ranges from 1.")
  private String columns = "";

  @Option(
      names = "--header",
      description = "Takes each file's first line as a header, even if it is all numbers.")
  private boolean header;

  @Option(
      names = "--no-header",
      description = "Takes each file's first line as a point, even if it is 0, 1, 2 and so on.")
  private boolean noHeader;

  public Columns columns() {
    if (header && noHeader) {
      throw new IllegalArgumentException("give --header or --no-header, not both");
    }
    return new Columns(columns)
        .withHeader(
            header
                ? Columns.Header.PRESENT
                : noHeader ? Columns.Header.ABSENT : Columns.Header.DETECT);
  }
}
