package dev.nearbench.reports.internal.model;

import java.util.List;
import java.util.stream.IntStream;

/** Rows of text under headings. */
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

  public List<String> column(int column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  /** Returns whether a column holds only numbers and gaps. */
  public boolean isNumeric(int column) {
    return column(column).stream().allMatch(text -> text.matches("([\\d,]+(\\.\\d+)?×?)?"));
  }
}
