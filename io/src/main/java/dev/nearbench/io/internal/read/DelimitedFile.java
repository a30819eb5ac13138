package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.io.internal.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads delimited text, one point a line. {@link SeparatorDetector} and {@link Layout} work out the
 * format from the first lines, and every later line must fit it.
 *
 * <p>A line that might be a point but cannot be read as one is refused, since skipping it would
 * shift the ids of the points after it.
 */
final class DelimitedFile {
  /** Scans whose rows are x, y and z, and then intensities, colours or normals. */
  private static final Set<String> SCANS = Set.of("xyz", "pts", "xyzn", "xyzrgb");

  private final ReadContext context;
  private final Layout layout;
  private final boolean scan;
  private final TextRows rows;
  private final TotalRows totals;
  private final CounterDetector counters;

  /** For each column that was left out as text, its count of numbers minus its count of words. */
  private final Map<Integer, Long> textColumns = new HashMap<>();

  /** The latest rows, if they are named as totals. Only the file's end shows that they close it. */
  private final List<Line> closing = new ArrayList<>();

  /** The latest line that gives a number of rows, and the rows before it. */
  private Optional<Line> countLine;

  private long rowsBeforeCount;
  private long emptyRows;
  private long commentedRows;

  private DelimitedFile(ReadContext context, Layout layout) {
    this.context = context;
    this.layout = layout;
    scan = SCANS.contains(TextFile.suffix(context));
    List<Integer> axes = layout.namedAxes();
    List<Integer> numeric = axes.isEmpty() ? unnamedAxes(List.of()) : layout.candidates();
    rows = new TextRows(context, layout.names(), numeric, layout.separator() == ';');
    totals = new TotalRows(rows.chosen());
    counters = new CounterDetector(layout.names(), rows.chosen());
    countLine =
        layout.preamble().stream().filter(line -> line.isCount() && layout.width() > 1).findFirst();
    if (layout.guessed() && context.columns().select(layout.names()).isEmpty() && axes.isEmpty()) {
      int label = context.labelColumn(layout.names());
      IntStream.range(0, layout.width())
          .filter(column -> column != label && !layout.numeric().contains(column))
          .filter(column -> !ColumnNames.isId(layout.names().get(column)))
          .forEach(column -> textColumns.put(column, 0L));
    }
  }

  /** Reads all of a file's lines, its preamble included. */
  static Coordinates read(
      ReadContext context, Layout layout, Iterator<Supplier<List<Line>>> blocks) {
    DelimitedFile file = new DelimitedFile(context, layout);
    long start = layout.preamble().stream().mapToLong(Line::number).max().orElse(0);
    int[] columns = file.rows.chosen();
    for (ParsedLines parsed :
        Pipeline.of(blocks, block -> ParsedLines.of(block.get(), start, layout, columns))) {
      file.add(parsed);
    }
    return file.finish();
  }

  /** Returns the candidates when no name marks an axis: of a scan, only the first three. */
  private List<Integer> unnamedAxes(List<Integer> leftOut) {
    int label = context.labelColumn(layout.names());
    return layout.candidates().stream()
        .filter(column -> column != label && !leftOut.contains(column))
        .filter(column -> !scan || !ColumnNames.isId(layout.names().get(column)))
        .limit(scan ? 3 : layout.width())
        .toList();
  }

  private void add(ParsedLines parsed) {
    boolean unremarkable =
        parsed.plain()
            && closing.isEmpty()
            && rows.count() >= TextSource.SAMPLE_LINES
            && rows.hasDecimalPoints();
    for (int row = 0; row < parsed.lines().size(); row++) {
      Line line = parsed.lines().get(row);
      double[] numbers = parsed.numbers().get(row);
      if (unremarkable) {
        rows.addUnchecked(line, numbers);
        tally(line, numbers);
      } else {
        add(line, numbers);
      }
    }
  }

  private void add(Line line, double[] numbers) {
    if (line.comment()) {
      checkComment(line);
    } else if (line.fields().isEmpty()) {
      emptyRows += line.rawFieldCount() > 1 ? 1 : 0;
    } else if (TotalRows.isNamedAsTotal(line, layout.separator())) {
      closing.add(line);
    } else {
      closing.forEach(this::addNamedAsTotal);
      closing.clear();
      if (scan && line.isCount() && countLine.isPresent()) {
        // PTS may hold several scans, each under its own count.
        checkCount();
        countLine = Optional.of(line);
        rowsBeforeCount = rows.count();
      } else {
        addRow(line, numbers);
      }
    }
  }

  /** Adds a row that is named as a total but has more rows below it. */
  private void addNamedAsTotal(Line line) {
    if (rows.count() > 1 && totals.addsUp(line)) {
      throw line.fault(" totals the rows above it, but more follow; remove it");
    }
    addRow(line, rows.parse(line));
  }

  private void addRow(Line line, double[] point) {
    if (!line.fits(layout.width())) {
      throw line.fault(
          " has " + line.fields().size() + " columns, but the others have " + layout.width());
    }
    if (rows.count() < TextSource.SAMPLE_LINES) {
      checkNoLists(line);
    }
    rows.add(line, point);
    tally(line, point);
    checkQuotes(line);
  }

  /** Keeps the counts and sums that are judged at the file's end. */
  private void tally(Line line, double[] point) {
    totals.add(point);
    counters.add(point);
    textColumns.replaceAll(
        (column, balance) ->
            balance
                + (line.field(column).isEmpty()
                    ? 0
                    : NumberText.isNumber(line.field(column)) ? 1 : -1));
  }

  /** Refuses points that are packed into one column, which would be left out as text. */
  private void checkNoLists(Line line) {
    for (int column : textColumns.keySet()) {
      if (NumberText.isList(line.field(column))) {
        throw line.fault(
            column,
            "is "
                + NumberText.quoted(line.field(column))
                + "; give each coordinate a column of its own, or leave this one out with "
                + ColumnNames.flag(layout.names(), IntStream.of(rows.chosen()).boxed().toList()));
      }
    }
  }

  /**
   * Refuses a comment that is probably a row: a spreadsheet's error such as #N/A, or a colour, also
   * starts with #. A complete numeric row after the # was commented out, and is only counted.
   */
  private void checkComment(Line line) {
    boolean wide =
        layout.separator() == Line.SPACES
            ? line.fits(layout.width())
            : line.rawFieldCount() >= layout.width();
    boolean numbered = line.fields().stream().skip(1).anyMatch(NumberText::isNumber);
    if (layout.numeric().contains(0) && NumberText.isNumber(line.field(0)) && wide) {
      commentedRows++;
    } else if (NumberText.looksNumeric("#" + line.field(0))
        || (wide && numbered && !line.indented())
        || isRowNamedHash(line)) {
      throw line.fault(
          " starts with #, yet looks like a row; mend or quote its first field, or if it is a comment put a space after the #");
    }
  }

  /** Returns whether a comment is a whole row whose name, in the first column, is #. */
  private boolean isRowNamedHash(Line line) {
    return !layout.numeric().contains(0)
        && !line.fields().isEmpty()
        && line.fields().size() == layout.width() - 1
        && layout.numeric().stream()
            .allMatch(column -> NumberText.isNumber(line.field(column - 1)));
  }

  /** Refuses a quoted field that spans lines which look like rows: its quote was never closed. */
  private void checkQuotes(Line line) {
    for (int column = 0; column < line.fields().size(); column++) {
      String field = line.field(column);
      if ((field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0)
          && field
              .lines()
              .skip(1)
              .anyMatch(
                  rest ->
                      Stream.of(rest.split("[" + layout.separator() + "]", -1))
                              .filter(part -> NumberText.isNumber(part.strip()))
                              .count()
                          >= rows.chosen().length)) {
        throw line.fault(
            column, "opens a quote that takes in the rows after it; close it, or remove it");
      }
    }
  }

  private Coordinates finish() {
    closing.forEach(this::close);
    checkCount();
    checkCounters();
    textColumns.forEach(
        (column, balance) -> {
          if (balance > 0) {
            throw new IllegalArgumentException(
                "column "
                    + (column + 1)
                    + " starts without numbers and then has them; mend it, or choose with --columns");
          }
        });
    noteSkippedLines();
    return rows.finish();
  }

  /** Takes a last row that is named as a total. Spreadsheets do not separate by spaces. */
  private void close(Line line) {
    boolean spreadsheet = layout.separator() != Line.SPACES;
    if (totals.addsUp(line) || (spreadsheet && totals.isIncomplete(line))) {
      context.note("skipped as a total: line " + line.number());
    } else if (spreadsheet) {
      throw line.fault(
          " is named "
              + NumberText.quoted(TotalRows.name(line))
              + ", but does not add up; remove it, or rename it if it is a point");
    } else {
      addRow(line, rows.parse(line));
    }
  }

  private void checkCount() {
    long counted = rows.count() - rowsBeforeCount;
    if (countLine.isPresent() && Long.parseLong(countLine.get().field(0)) != counted) {
      throw countLine
          .get()
          .fault(
              " is neither a row of "
                  + layout.width()
                  + " columns nor the number of rows, "
                  + counted);
    }
  }

  /** Refuses data with an unnamed column that counts up, if there is a reading without it. */
  private void checkCounters() {
    List<Integer> counting = counters.counters();
    Columns columns = context.columns();
    if (counting.isEmpty() || !columns.choice().isEmpty() || columns.role() != Columns.Role.DATA) {
      return;
    }
    List<Integer> without = ColumnNames.coordinates(layout.names(), unnamedAxes(counting));
    if (without.size() >= (scan ? 3 : 1)) {
      throw new IllegalArgumentException(
          "column %s has no name and counts up, as an id does; give %s to leave it out, or %s if it is a coordinate"
              .formatted(
                  counting.get(0) + 1,
                  ColumnNames.flag(layout.names(), without),
                  ColumnNames.flag(layout.names(), IntStream.of(rows.chosen()).boxed().toList())));
    }
  }

  private void noteSkippedLines() {
    List<Long> titles =
        layout.preamble().stream()
            .filter(line -> !layout.header().equals(Optional.of(line)))
            .filter(line -> !line.isCount() || layout.width() == 1)
            .map(Line::number)
            .toList();
    if (!titles.isEmpty()) {
      context.note(
          "skipped as a title: line "
              + titles.stream().limit(8).map(String::valueOf).collect(Collectors.joining(", ")));
    }
    if (commentedRows > 0) {
      context.note("skipped rows that start with #: " + commentedRows);
    }
    if (emptyRows > 0) {
      context.note("skipped rows with no values: " + emptyRows + "; ids count only the others");
    }
  }
}
