package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a text file's preamble (titles, a header, a row count) ends and its rows begin.
 *
 * <p>Only leading lines that have no number in a numeric column, start with a word, or hold a lone
 * count can be preamble. The preamble runs to the last of them that could name the columns. If none
 * could, it takes only the lines that cannot be rows. A comment above the rows supplies the names
 * if no other line does.
 *
 * <p>A faulty first row must not pass for a title, since skipping it would shift the ids. So a
 * doubtful line is left among the rows, where {@link DelimitedFile} refuses it.
 */
record HeaderDetector(SeparatorDetector sample, int width, List<Integer> numeric) {
  private static final Pattern WORD = Pattern.compile("[^\\d+.-].*", Pattern.DOTALL);

  Layout layout(Columns columns) {
    List<Line> rows = sample.rows();
    List<Line> candidates = rows.stream().takeWhile(this::mayBePreamble).toList();
    int last =
        IntStream.range(0, candidates.size())
            .filter(i -> canBeHeader(candidates.get(i)))
            .max()
            .orElse(-1);
    List<Line> preamble =
        new ArrayList<>(
            last >= 0
                ? candidates.subList(0, last + 1)
                : candidates.stream().takeWhile(this::isTitle).toList());
    preamble.addAll(countOrRemark(rows, preamble.size()));
    List<Line> below = rows.subList(preamble.size(), rows.size());
    Optional<Line> header = bestHeader(preamble, columns.names());
    Optional<Line> comment = bestHeader(commentsAbove(below), columns.names());
    Optional<Line> title =
        header.isEmpty() && !below.isEmpty()
            ? preamble.stream().reduce((earlier, later) -> later)
            : Optional.empty();
    if (title.filter(line -> isHeaderFromR(line, below, columns)).isPresent()) {
      List<String> names = Stream.concat(Stream.of(""), title.get().fields().stream()).toList();
      return new Layout(sample.separator(), names, numeric, true, preamble, title);
    }
    if (header.isEmpty() && startsWithHeaderOfNumbers(below, columns, comment.isPresent())) {
      header = Optional.of(below.get(0));
      preamble.add(below.get(0));
    }
    if (header.isEmpty() && title.isPresent()) {
      checkTitle(title.get(), below);
    }
    if (columns.choice().isEmpty() && comment.isEmpty() && title.isPresent()) {
      checkNamesNoAxes(title.get());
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
    return new Layout(sample.separator(), names, numeric, true, preamble, header);
  }

  /** Returns the comments above the rows that could name the columns. */
  private List<Line> commentsAbove(List<Line> rows) {
    long firstRow = rows.isEmpty() ? 0 : rows.get(0).number();
    return sample.lines().stream()
        .filter(line -> line.comment() && line.number() < firstRow)
        .filter(line -> isAllWords(line, width) || startsWithHashColumn(line))
        .toList();
  }

  /** Returns whether the first row is a header, by the user's word or by pandas' habit. */
  private boolean startsWithHeaderOfNumbers(
      List<Line> rows, Columns columns, boolean namedByComment) {
    return !rows.isEmpty()
        && switch (columns.header()) {
          case PRESENT -> !namedByComment;
          case DETECT -> isPandasNumbering(rows);
          case ABSENT -> false;
        };
  }

  /**
   * Returns the next line if it is a row count, or the remark that follows a count in XYZ files.
   * The count is checked against the rows later, so neither can hide a row.
   */
  private List<Line> countOrRemark(List<Line> rows, int next) {
    if (next == rows.size()) {
      return List.of();
    }
    Line line = rows.get(next);
    boolean remark =
        next == 1
            && isCount(rows.get(0))
            && !numeric.stream().allMatch(column -> NumberText.isNumber(line.field(column)));
    return remark || isCount(line) ? List.of(line) : List.of();
  }

  /** Returns whether a comment is a header such as "#,x,y", whose first column numbers the rows. */
  private boolean startsWithHashColumn(Line comment) {
    return comment.field(0).isEmpty() && comment.fields().size() == width;
  }

  private boolean mayBePreamble(Line line) {
    return !hasNumbers(line) || isCount(line) || startsAsProse(line);
  }

  /** With no header below it, a line is a title only if it cannot be a row. */
  private boolean isTitle(Line line) {
    if (hasNumbers(line)) {
      return isCount(line) || (sample.separator() == Line.SPACES && !line.fits(width));
    }
    return !line.fits(width) || (line.fields().size() == 1 && startsAsProse(line));
  }

  private boolean canBeHeader(Line line) {
    return line.fits(width)
        && (width == 1 || line.fields().size() > 1)
        && !hasNumbers(line)
        && numeric.stream().anyMatch(column -> WORD.matcher(line.field(column)).matches());
  }

  /**
   * Returns the last line that has the user's names, or else that names axes or an id, as a row of
   * units below it does not, or else the last with a name for every column.
   */
  private Optional<Line> bestHeader(List<Line> lines, List<String> wanted) {
    return lines.stream()
        .filter(this::canBeHeader)
        .max(
            Comparator.<Line, Boolean>comparing(
                    line ->
                        wanted.stream()
                            .allMatch(name -> Columns.named(name, line.fields()).length > 0))
                .thenComparing(line -> !axesOf(line).isEmpty())
                .thenComparing(line -> line.fields().stream().anyMatch(ColumnNames::isId))
                .thenComparing(line -> line.fields().size() == width)
                .thenComparing(Line::number));
  }

  /**
   * Returns whether the first row is the header 0, 1, 2 that pandas writes for unnamed columns,
   * perhaps beside named ones. Refuses a row that may as well be a point.
   */
  private boolean isPandasNumbering(List<Line> rows) {
    Line line = rows.get(0);
    List<Line> below = rows.subList(1, rows.size());
    List<Integer> numbered = columnsWhere(column -> NumberText.looksNumeric(line.field(column)));
    List<Integer> named = columnsWhere(column -> !NumberText.looksNumeric(line.field(column)));
    if (numbered.isEmpty()
        || !line.fits(width)
        || line.fields().size() < width
        || !IntStream.range(0, numbered.size())
            .allMatch(i -> NumberText.parse(line.field(numbered.get(i))) == i)) {
      return false;
    }
    if (isNoRow(line, named, numbered.size())) {
      return true;
    }
    // Text that recurs below is a value, and not a name.
    if (below.isEmpty()
        || numbered.stream().anyMatch(column -> !line.field(column).matches("\\d+"))
        || named.stream()
            .anyMatch(
                column ->
                    below.stream().anyMatch(row -> row.field(column).equals(line.field(column))))) {
      return false;
    }
    return isNumberingOver(line, numbered, below);
  }

  /** Returns whether 0, 1, 2 stand beside a blank over an index, or beside a column's name. */
  private boolean isNoRow(Line line, List<Integer> named, int numbers) {
    if (line.field(0).isEmpty() && (named.size() == 1 || numeric.contains(0))) {
      return true;
    }
    return numbers > 1
        && named.stream()
            .filter(column -> !line.field(column).isEmpty())
            .anyMatch(
                column -> numeric.contains(column) || line.field(column).equalsIgnoreCase("label"));
  }

  /** Judges 0, 1, 2 by the values below it. pandas writes every float with a decimal mark. */
  private boolean isNumberingOver(Line line, List<Integer> numbered, List<Line> below) {
    boolean decimals =
        below.stream()
            .allMatch(row -> numbered.stream().noneMatch(i -> row.field(i).matches("-?\\d+")));
    // A or p1 is more likely a point's name than a column's.
    boolean names = line.fields().stream().allMatch(field -> field.matches("\\d*|\\D{2,}"));
    if (decimals && names && numbered.size() > 1 && below.size() > 1) {
      return true;
    }
    if (decimals || (numbered.size() > 1 && sample.separator() != Line.SPACES)) {
      throw line.fault(
          " may be a point, or the numbers that pandas gives to columns; give --header if it is a header, or --no-header if it is a point");
    }
    return false;
  }

  private List<Integer> columnsWhere(IntPredicate test) {
    return IntStream.range(0, width).filter(test).boxed().toList();
  }

  /**
   * Returns whether a line is a header from R or from pandas' {@code to_string}, which has no name
   * for the column of row names. A title of as many words looks the same, so row names that are
   * numbers need more evidence.
   */
  private boolean isHeaderFromR(Line line, List<Line> rows, Columns columns) {
    if (width <= 2 || !isAllWords(line, width - 1)) {
      return false;
    }
    boolean whole = rows.stream().allMatch(row -> row.field(0).matches("\\d+"));
    return !numeric.contains(0)
        || (whole && (columns.header() == Columns.Header.PRESENT || !axesOf(line).isEmpty()))
        || IntStream.range(0, rows.size())
            .allMatch(i -> rows.get(i).field(0).equals(Integer.toString(i + 1)));
  }

  /** Refuses a header that would be skipped as a title, if its names would change the search. */
  private void checkNamesNoAxes(Line title) {
    List<String> axes = axesOf(title);
    if (!axes.isEmpty()
        && (axes.size() < numeric.size() || axes.stream().anyMatch(ColumnNames::isLatitude))) {
      throw title.fault(
          " names %s, but has %s words for %s columns; give each column a name of one word, or start a title with #"
              .formatted(String.join(", ", axes), title.fields().size(), width));
    }
  }

  private static List<String> axesOf(Line line) {
    return ColumnNames.firstAxes(line.fields()).stream().map(line::field).toList();
  }

  private void checkTitle(Line title, List<Line> rows) {
    int names = title.fields().size();
    if (names > 1 && sample.separator() != Line.SPACES && isAllWords(title, names)) {
      throw title.fault(
          " names "
              + names
              + " columns, but the rows have "
              + width
              + "; name the others, or if it is a title, start it with #");
    }
    if (sample.separator() == ','
        && width == 2
        && isAllWords(title, 1)
        && rows.stream().allMatch(row -> String.join(",", row.fields()).matches("-?\\d+,\\d+"))) {
      throw title.fault(
          " may name one column with decimal commas, or be a title over two; save it with decimal points, or start the title with #");
    }
  }

  private boolean hasNumbers(Line line) {
    return numeric.stream().anyMatch(column -> NumberText.looksNumeric(line.field(column)));
  }

  private boolean startsAsProse(Line line) {
    return numeric.contains(0)
        && WORD.matcher(line.field(0)).matches()
        && !NumberText.looksNumeric(line.field(0));
  }

  private boolean isCount(Line line) {
    return width > 1 && line.isCount();
  }

  /** Returns whether a line has {@code count} fields, each one word and perhaps a unit. */
  private static boolean isAllWords(Line line, int count) {
    return line.fields().size() == count
        && line.fields().stream()
            .allMatch(
                field -> field.matches("\\S+( [(\\[]\\S+)?") && !NumberText.looksNumeric(field));
  }
}
