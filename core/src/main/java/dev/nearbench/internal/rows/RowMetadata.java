package dev.nearbench.internal.rows;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a file says of its points besides their coordinates. An index keeps it, and saves it.
 *
 * @param names a name for each axis, or empty
 * @param fileRows the ascending row of each point in its file and then the file's number of rows,
 *     or empty if no row was left out
 * @param labels a text for each row of the file, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RowMetadata(List<String> names, int[] fileRows, List<String> labels) {
  public static final RowMetadata NONE = new RowMetadata(List.of(), new int[0], List.of());

  /** Returns the row in its file of a point. Of the number of points, it is the number of rows. */
  public int fileRow(int point) {
    return fileRows.length == 0 ? point : fileRows[point];
  }

  /** Returns the point at a row of the file, or a negative number if that row was left out. */
  public int pointAt(int fileRow) {
    return fileRows.length == 0 ? fileRow : Arrays.binarySearch(fileRows, fileRow);
  }

  /**
   * Returns the metadata of {@code size} points followed by more, whose rows follow those of this
   * file.
   */
  public RowMetadata followedBy(int size, RowMetadata more, int moreSize) {
    int rows = fileRow(size);
    int moreRows = more.fileRow(moreSize);
    return new RowMetadata(
        names,
        rows + moreRows == size + moreSize
            ? new int[0]
            : IntStream.rangeClosed(0, size + moreSize)
                .map(point -> point < size ? fileRow(point) : rows + more.fileRow(point - size))
                .toArray(),
        labels.isEmpty()
            ? labels
            : Stream.concat(
                    labels.stream(),
                    (more.labels.isEmpty() ? Collections.nCopies(moreRows, "") : more.labels)
                        .stream())
                .toList());
  }

  public RowMetadata withLabels(List<String> texts) {
    return new RowMetadata(names, fileRows, texts);
  }
}
