package dev.nearbench.reports.internal.page;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text under headings, for the page and for the terminal. */
public record Table(List<String> headings, List<List<String>> rows) {
  /** Returns the table without the columns that are empty in every row. */
  public Table withoutEmptyColumns() {
    List<Integer> used =
        IntStream.range(0, headings.size())
            .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
            .boxed()
            .toList();
    return new Table(
        used.stream().map(headings::get).toList(),
        rows.stream().map(row -> used.stream().map(row::get).toList()).toList());
  }

  /** Returns the table in columns of fixed width. */
  public String toText() {
    List<List<String>> lines = Stream.concat(Stream.of(headings), rows.stream()).toList();
    int[] widths =
        IntStream.range(0, headings.size())
            .map(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toArray();
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      StringBuilder padded = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        padded
            .append(line.get(column))
            .append(" ".repeat(widths[column] + 2 - line.get(column).length()));
      }
      text.append(padded.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
