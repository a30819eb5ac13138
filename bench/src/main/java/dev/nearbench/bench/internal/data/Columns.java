package dev.nearbench.bench.internal.data;

import dev.nearbench.bench.internal.text.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A user's choice of columns.
 *
 * @param choice names, or 1-based numbers and ranges; empty means all
 * @param header whether the first line is a header, whatever it looks like
 */
public record Columns(String choice, boolean header) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})?(-)?(\\d{1,9})?");

  public Columns(String choice) {
    this(choice, false);
  }

  /** Returns whether the file must have a header for this choice to make sense. */
  boolean usesNames() {
    return items().stream().anyMatch(item -> !RANGE.matcher(item).matches());
  }

  /** Returns this choice, or if it is empty, some named columns. */
  Columns orElse(List<String> names) {
    return choice.isEmpty() ? new Columns(String.join(",", names), header) : this;
  }

  /** Returns the 0-based columns, each once and in the order chosen. */
  int[] among(List<String> firstRow) {
    return choice.isEmpty()
        ? IntStream.range(0, firstRow.size()).toArray()
        : items().stream().flatMapToInt(item -> resolve(item, firstRow)).distinct().toArray();
  }

  private List<String> items() {
    return Arrays.stream(choice.split(",", -1)).map(String::strip).toList();
  }

  private static IntStream resolve(String item, List<String> firstRow) {
    Matcher range = RANGE.matcher(item);
    if (!range.matches()) {
      if (!firstRow.contains(item)) {
        throw Spelling.unknown("column", item, firstRow.subList(0, Math.min(20, firstRow.size())));
      }
      if (firstRow.indexOf(item) != firstRow.lastIndexOf(item)) {
        throw new IllegalArgumentException(
            "two columns are named '" + item + "'; choose by number");
      }
      return IntStream.of(firstRow.indexOf(item));
    }
    int first = range.group(1) == null ? 1 : Integer.parseInt(range.group(1));
    int last =
        range.group(2) == null
            ? first
            : range.group(3) == null ? firstRow.size() : Integer.parseInt(range.group(3));
    if (item.isEmpty() || first < 1 || first > last || last > firstRow.size()) {
      throw new IllegalArgumentException(
          "--columns has '" + item + "', but the columns are 1-" + firstRow.size());
    }
    return IntStream.range(first - 1, last);
  }
}
