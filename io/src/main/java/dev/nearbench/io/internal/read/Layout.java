package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a text file is laid out, as its first lines show.
 *
 * @param names each column's name, which may be empty
 * @param numeric the columns in which at least half of the values are numbers
 * @param guessed whether the numeric columns were judged from a sample, and not given by a format
 * @param preamble the titles and the header, which end where the rows start
 * @param header the line of the preamble that names the columns
 */
record Layout(
    char separator,
    List<String> names,
    List<Integer> numeric,
    boolean guessed,
    List<Line> preamble,
    Optional<Line> header) {
  static Layout of(SeparatorDetector sample, Columns columns) {
    List<Line> rows = sample.rows();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("it is empty");
    }
    if (rows.get(0).fields().stream().anyMatch(field -> field.chars().anyMatch(c -> c < '\t'))) {
      throw new IllegalArgumentException(
          "it is not UTF-8 text; save it as CSV, or end its name as its format does");
    }
    List<Line> body = sample.body();
    if (body.isEmpty() && rows.size() > 2) {
      throw new IllegalArgumentException("it has no column of plain numbers");
    }
    // With no numbers at all it may still be a header over no rows.
    int width = body.isEmpty() ? rows.get(rows.size() - 1).fields().size() : width(rows, body);
    List<Integer> numeric =
        IntStream.range(0, width)
            .filter(column -> body.isEmpty() || isNumericColumn(body, width, column))
            .boxed()
            .toList();
    return new HeaderDetector(sample, width, numeric).layout(columns);
  }

  int width() {
    return names.size();
  }

  /**
   * Returns the columns that are named as axes, if any of them is numeric. One that holds text must
   * then be refused, or the search would run without it.
   */
  List<Integer> namedAxes() {
    List<Integer> axes = ColumnNames.firstAxes(names);
    return axes.stream().anyMatch(numeric::contains) ? axes : List.of();
  }

  /**
   * Returns the columns that may be coordinates: the named axes and the numeric columns, except
   * unnamed ones before the first name, which are an index.
   */
  List<Integer> candidates() {
    int first =
        IntStream.range(0, width())
            .filter(column -> !names.get(column).isEmpty())
            .findFirst()
            .orElse(0);
    return Stream.concat(numeric.stream(), namedAxes().stream())
        .filter(column -> column >= first)
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Returns the width that most numeric rows fit. Ties go to the width that most lines of any kind
   * fit, and then to the earliest.
   */
  private static int width(List<Line> all, List<Line> body) {
    ToLongFunction<Integer> fitting =
        width ->
            all.size() * body.stream().filter(line -> line.fits(width)).count()
                + all.stream().filter(line -> line.fits(width)).count();
    return Stream.concat(body.stream(), all.stream())
        .map(line -> line.fields().size())
        .distinct()
        .reduce((one, other) -> fitting.applyAsLong(other) > fitting.applyAsLong(one) ? other : one)
        .orElseThrow();
  }

  private static boolean isNumericColumn(List<Line> body, int width, int column) {
    List<String> values =
        body.stream()
            .filter(line -> line.fits(width))
            .map(line -> line.field(column))
            .filter(value -> !value.isEmpty())
            .toList();
    return !values.isEmpty()
        && 2 * values.stream().filter(NumberText::looksNumeric).count() >= values.size();
  }
}
