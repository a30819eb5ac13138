package dev.nearbench.io.internal.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells a file's titles and header from its first row, which must be refused rather than skipped if
 * it is faulty.
 */
record HeaderDetector(SeparatorDetector sample, int width, List<Integer> numeric) {
  private static final Pattern WORD = Pattern.compile("[^\\d+.-].*", Pattern.DOTALL);

  Layout layout(Columns columns) {
    List<Line> rows = sample.rows();
    List<Line> wordy = rows.stream().takeWhile(this::mayBeAbove).toList();
    int last = IntStream.range(0, wordy.size()).filter(i -> isNames(wordy.get(i))).max().orElse(-1);
    List<Line> above =
        new ArrayList<>(
            last >= 0
                ? wordy.subList(0, last + 1)
                : wordy.stream().takeWhile(this::isTitle).toList());
    above.addAll(counted(rows, above.size()));
    List<Line> below = rows.subList(above.size(), rows.size());
    Optional<Line> header = best(above, columns.names());
    Optional<Line> comment =
        best(
            sample.lines().stream()
                .filter(
                    line ->
                        line.comment()
                            && isBare(line, width)
                            && !below.isEmpty()
                            && line.number() < below.get(0).number())
                .toList(),
            columns.names());
    if (header.isEmpty()
        && !below.isEmpty()
        && (columns.header() ? comment.isEmpty() : isNumbering(below))) {
      header = Optional.of(below.get(0));
      above.add(below.get(0));
    }
    if (header.isEmpty() && !above.isEmpty() && !below.isEmpty()) {
      Line title = above.get(above.size() - 1);
      if (lacksRowNames(title, below)) {
        return new Layout(
            sample.separator(),
            Stream.concat(Stream.of(""), title.fields().stream()).toList(),
            numeric,
            above,
            Optional.of(title));
      }
      checkTitle(title, below);
    }
    // CloudCompare starts its header with two slashes.
    List<String> names =
        header
            .or(() -> comment)
            .map(
                line ->
                    IntStream.range(0, width)
                        .mapToObj(column -> line.field(column).replaceFirst("^//", ""))
                        .toList())
            .orElse(Collections.nCopies(width, ""));
    return new Layout(sample.separator(), names, numeric, above, header);
  }

  /**
   * The number of rows may follow the header, or be followed by any remark. It is checked, so
   * neither can hide a row.
   */
  private List<Line> counted(List<Line> rows, int next) {
    if (next == rows.size()) {
      return List.of();
    }
    Line line = rows.get(next);
    boolean remark =
        next == 1
            && isCount(rows.get(0))
            && !numeric.stream().allMatch(column -> Numerals.isNumber(line.field(column)));
    return remark || isCount(line) ? List.of(line) : List.of();
  }

  private boolean mayBeAbove(Line line) {
    return !hasNumbers(line) || isCount(line) || startsAsProse(line);
  }

  /** With no header below it, a line is a title only if it cannot be a row. */
  private boolean isTitle(Line line) {
    if (hasNumbers(line)) {
      return isCount(line) || (sample.separator() == Line.SPACES && !line.fits(width));
    }
    return !line.fits(width) || (line.fields().size() == 1 && startsAsProse(line));
  }

  private boolean isNames(Line line) {
    return line.fits(width)
        && (width == 1 || line.fields().size() > 1)
        && !hasNumbers(line)
        && numeric.stream().anyMatch(column -> WORD.matcher(line.field(column)).matches());
  }

  /**
   * Returns the last line that has the user's names, or else the last with a name for every column.
   */
  private Optional<Line> best(List<Line> lines, List<String> wanted) {
    return lines.stream()
        .filter(this::isNames)
        .max(
            Comparator.<Line, Boolean>comparing(
                    line ->
                        wanted.stream()
                            .allMatch(name -> Columns.named(name, line.fields()).length > 0))
                .thenComparing(line -> line.fields().size() == width)
                .thenComparing(Line::number));
  }

  /** pandas numbers unnamed columns, after an index or above rows that are all decimals. */
  private boolean isNumbering(List<Line> rows) {
    Line line = rows.get(0);
    int first = line.field(0).isEmpty() ? 1 : 0;
    return width > 1
        && line.fits(width)
        && IntStream.range(first, width)
            .allMatch(i -> line.field(i).equals(Integer.toString(i - first)))
        && (first == 1
            || (rows.size() > 2
                && rows.stream()
                    .skip(1)
                    .flatMap(row -> row.fields().stream())
                    .noneMatch(field -> field.matches("-?\\d+"))));
  }

  /** R's tables have no name for their first column, which names or numbers the rows. */
  private boolean lacksRowNames(Line line, List<Line> rows) {
    return width > 2
        && isBare(line, width - 1)
        && (!numeric.contains(0)
            || IntStream.range(0, rows.size())
                .allMatch(i -> rows.get(i).field(0).equals(Integer.toString(i + 1))));
  }

  private void checkTitle(Line title, List<Line> rows) {
    int names = title.fields().size();
    if (names > 1 && sample.separator() != Line.SPACES && isBare(title, names)) {
      throw title.fault(
          " names "
              + names
              + " columns, but the rows have "
              + width
              + "; if it is a title, start it with #");
    }
    if (sample.separator() == ','
        && width == 2
        && isBare(title, 1)
        && rows.stream().allMatch(row -> String.join(",", row.fields()).matches("-?\\d+,\\d+"))) {
      throw title.fault(
          " may name one column with decimal commas, or be a title over two; save it with decimal points, or start the title with #");
    }
  }

  private boolean hasNumbers(Line line) {
    return numeric.stream().anyMatch(column -> Numerals.isNumeric(line.field(column)));
  }

  private boolean startsAsProse(Line line) {
    return numeric.contains(0)
        && WORD.matcher(line.field(0)).matches()
        && !Numerals.isNumeric(line.field(0));
  }

  private boolean isCount(Line line) {
    return width > 1 && line.isCount();
  }

  /** Returns whether a line is so many words, and no number. */
  private static boolean isBare(Line line, int count) {
    return line.fields().size() == count
        && line.fields().stream()
            .allMatch(field -> field.matches("\\S+") && !Numerals.isNumeric(field));
  }
}
