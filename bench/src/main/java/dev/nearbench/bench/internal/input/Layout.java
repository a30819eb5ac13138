package dev.nearbench.bench.internal.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a text file is laid out, as its first lines show.
 *
 * @param names of each column, or empty
 * @param numeric the columns in which at least half of the values are numbers
 * @param above the titles and the header, which end where the rows start
 * @param header that one of them which names the columns
 */
record Layout(
    char separator,
    List<String> names,
    List<Integer> numeric,
    List<Line> above,
    Optional<Line> header) {
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', Line.SPACES);

  /** Opens the file's lines. */
  @FunctionalInterface
  interface Lines {
    Stream<Line> open(char separator) throws IOException;
  }

  static Layout of(Lines file, Columns columns) throws IOException {
    char separator = Line.SPACES;
    List<Line> sample = List.of();
    long best = -1;
    for (char candidate : SEPARATORS) {
      List<Line> lines = sample(file, candidate);
      if (evidence(lines) > best) {
        best = evidence(lines);
        separator = candidate;
        sample = lines;
      }
    }
    List<Line> rows = sample.stream().filter(line -> !line.comment()).toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("it is empty");
    }
    if (rows.get(0).fields().stream().anyMatch(field -> field.chars().anyMatch(c -> c < '\t'))) {
      throw new IllegalArgumentException(
          "it is not UTF-8 text; save it as CSV, or end its name as its format does (and unpack it, if that is not text)");
    }
    return of(separator, sample, rows, columns);
  }

  int width() {
    return names.size();
  }

  /** Returns the columns of numbers, but for a first one with no name, which is an index. */
  int[] usual() {
    boolean indexed = width() > 1 && names.get(0).isEmpty() && !names.get(1).isEmpty();
    return numeric.stream()
        .mapToInt(Integer::intValue)
        .filter(column -> column > 0 || !indexed)
        .toArray();
  }

  private static List<Line> sample(Lines file, char separator) throws IOException {
    AtomicInteger fields = new AtomicInteger();
    AtomicInteger rows = new AtomicInteger();
    try (Stream<Line> lines = file.open(separator)) {
      return lines
          .filter(line -> !line.fields().isEmpty())
          .takeWhile(
              line ->
                  line.comment()
                      || (rows.incrementAndGet() <= 200
                          && (fields.addAndGet(line.written()) < 100_000 || rows.get() <= 4)))
          .limit(10_000)
          .toList();
    }
  }

  /**
   * The right separator leaves the most text in numbers, and then even rows. Alone on a line, 1,5
   * is two of them.
   */
  private static long evidence(List<Line> lines) {
    return lines.stream()
            .filter(line -> !line.comment())
            .mapToLong(
                line ->
                    (line.written() > 1 ? 1 : 0)
                        + 4L
                            * line.fields().stream()
                                .filter(
                                    field ->
                                        line.written() > 1
                                            ? Numerals.isNumeric(field)
                                            : Numerals.isNumber(field, '.'))
                                .mapToInt(field -> field.length() + 1)
                                .sum())
            .sum()
        + (lines.stream()
                    .filter(
                        line ->
                            !line.comment() && line.fields().stream().anyMatch(Numerals::isNumber))
                    .map(Line::written)
                    .distinct()
                    .count()
                == 1
            ? 1
            : 0);
  }

  private static Layout of(char separator, List<Line> sample, List<Line> rows, Columns columns) {
    List<Line> body =
        rows.stream().filter(line -> line.fields().stream().anyMatch(Numerals::isNumeric)).toList();
    // With no numbers at all it may still be a header over no rows.
    int width = body.isEmpty() ? rows.get(rows.size() - 1).fields().size() : width(rows, body);
    List<Integer> numeric =
        IntStream.range(0, width)
            .filter(
                column -> {
                  List<String> values =
                      body.stream()
                          .filter(line -> line.fits(width))
                          .map(line -> line.field(column))
                          .filter(value -> !value.isEmpty())
                          .toList();
                  return body.isEmpty()
                      || (!values.isEmpty()
                          && 2 * values.stream().filter(Numerals::isNumeric).count()
                              >= values.size());
                })
            .boxed()
            .toList();
    List<Line> above =
        new ArrayList<>(
            rows.stream().takeWhile(line -> isAbove(line, width, numeric, separator)).toList());
    if (above.size() < rows.size()
        && (columns.header() || isNumbering(rows.get(above.size())))
        && above.stream().noneMatch(line -> line.fits(width))) {
      above.add(rows.get(above.size()));
    }
    long firstRow = above.size() < rows.size() ? rows.get(above.size()).number() : Long.MAX_VALUE;
    Optional<Line> header = header(above, width, columns.names());
    List<String> names =
        header
            .or(
                () ->
                    header(
                        sample.stream()
                            .filter(
                                line ->
                                    line.comment()
                                        && line.number() < firstRow
                                        && isBareNames(line, width))
                            .toList(),
                        width,
                        columns.names()))
            .map(line -> IntStream.range(0, width).mapToObj(line::field).toList())
            .orElse(Collections.nCopies(width, ""));
    if (header.isEmpty()) {
      above.stream()
          .reduce((earlier, later) -> later)
          .filter(
              line ->
                  separator != Line.SPACES
                      && line.fields().size() > 1
                      && isBareNames(line, line.fields().size()))
          .ifPresent(
              line -> {
                throw line.fault(
                    " names "
                        + line.fields().size()
                        + " columns, but the rows have "
                        + width
                        + "; if it is a title, start it with #");
              });
    }
    return new Layout(separator, names, numeric, above, header);
  }

  /**
   * Returns the width that most rows fit, and among equals the one that the most lines fit, or else
   * the earliest.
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

  /**
   * A line with a number where the rows have numbers is a row, unless it is plainly prose or a
   * count.
   */
  private static boolean isAbove(Line line, int width, List<Integer> numeric, char separator) {
    boolean prose =
        separator == Line.SPACES
            && !line.fits(width)
            && !Numerals.isNumeric(line.field(0))
            && numeric.contains(0);
    boolean empty =
        line.fits(width)
            && width > 1
            && numeric.stream().allMatch(column -> line.field(column).isEmpty())
            && !numeric.contains(0);
    return prose
        || (width > 1 && isCount(line))
        || (!empty && numeric.stream().noneMatch(column -> Numerals.isNumeric(line.field(column))));
  }

  /** Returns whether a line may be the number of rows, as in XYZ. */
  static boolean isCount(Line line) {
    return line.written() == 1 && line.field(0).matches("\\d{1,12}");
  }

  /** The header that pandas gives an index and unnamed columns. */
  private static boolean isNumbering(Line line) {
    return line.written() > 1
        && IntStream.range(0, line.written())
            .allMatch(i -> line.field(i).equals(i == 0 ? "" : Integer.toString(i - 1)));
  }

  private static boolean isBareNames(Line line, int width) {
    return line.fields().size() == width
        && line.fields().stream()
            .allMatch(field -> field.matches("[^\\s]+") && !Numerals.isNumeric(field));
  }

  /** The last line that has the user's names, or else the last as wide as the rows. */
  private static Optional<Line> header(List<Line> candidates, int width, List<String> wanted) {
    Comparator<Line> fitness =
        Comparator.<Line, Boolean>comparing(
                line ->
                    wanted.stream().allMatch(name -> Columns.named(name, line.fields()).length > 0))
            .thenComparing(line -> line.fields().size() == width)
            .thenComparing(Line::number);
    return candidates.stream()
        .filter(line -> line.fits(width) && (width == 1 || line.fields().size() > 1))
        .max(fitness);
  }
}
