package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited text, one point a line. {@link SeparatorDetector} and {@link Layout} work out the
 * format from the first lines, and every later line must fit it.
 *
 * <p>A line that might be a point but cannot be read as one is refused, since skipping it would
 * shift the ids of the points after it.
 */
final class DelimitedFile {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private final ReadContext context;
  private final Layout layout;
  private final int labelColumn;
  private final Coordinates points;

  /** For each column that was left out as text, its count of numbers minus its count of words. */
  private final Map<Integer, Long> textColumns = new HashMap<>();

  private long rows;
  private long emptyRows;
  private long commentedRows;
  private char decimalMark;
  private @Nullable IllegalArgumentException ambiguity;
  private boolean commaIsDecimal;

  private DelimitedFile(ReadContext context, Layout layout) {
    this.context = context;
    this.layout = layout;
    labelColumn = context.labelColumn(layout.names());
    points = context.choose(layout.names(), layout.defaultColumns());
    boolean chosen = !context.columns().choice().isEmpty();
    commaIsDecimal = layout.separator() == ';';
    IntStream.range(0, chosen ? 0 : layout.width())
        .filter(column -> column != labelColumn && !layout.numeric().contains(column))
        .forEach(column -> textColumns.put(column, 0L));
  }

  static Coordinates read(ReadContext context) throws IOException {
    boolean zipped = PointFile.suffix(context.file()).equals("gz");
    Layout layout =
        Layout.of(
            SeparatorDetector.of(
                separator -> lines(Files.newInputStream(context.file()), zipped, separator)),
            context.columns());
    DelimitedFile file = new DelimitedFile(context, layout);
    long start = layout.preamble().stream().mapToLong(Line::number).max().orElse(0);
    try (Stream<Line> lines = lines(context.open(), zipped, layout.separator())) {
      lines.filter(line -> line.number() > start).forEach(file::add);
    }
    file.finish();
    return file.points;
  }

  private static Stream<Line> lines(InputStream in, boolean zipped, char separator)
      throws IOException {
    try {
      return Line.of(zipped ? new GZIPInputStream(in, 1 << 16) : in, separator);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private void add(Line line) {
    if (line.comment()) {
      checkComment(line);
    } else if (line.fields().isEmpty()) {
      emptyRows += line.rawFieldCount() > 1 ? 1 : 0;
    } else if (!line.fits(layout.width())) {
      throw line.fault(
          " has " + line.fields().size() + " columns, but the others have " + layout.width());
    } else {
      points.put(rows++, column -> number(line, column));
      if (labelColumn >= 0) {
        context.addLabel(line.field(labelColumn));
      }
      textColumns.replaceAll(
          (column, balance) ->
              balance
                  + (line.field(column).isEmpty()
                      ? 0
                      : NumberText.isNumber(line.field(column)) ? 1 : -1));
      checkQuotes(line);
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
        || (wide && numbered && !line.indented())) {
      throw line.fault(
          " starts with #, yet looks like a row; mend or quote its first field, or if it is a comment put a space after the #");
    }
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
                          >= points.chosen().length)) {
        throw line.fault(
            column, "opens a quote that takes in the rows after it; close it, or remove it");
      }
    }
  }

  private double number(Line line, int column) {
    String field = line.field(column);
    char fieldMark = field.indexOf(',') >= 0 ? ',' : field.indexOf('.') >= 0 ? '.' : 0;
    double value =
        NumberText.isNumber(field) ? Double.parseDouble(field.replace(',', '.')) : Double.NaN;
    if (!Float.isFinite((float) value)) {
      throw line.fault(column, complaint(field));
    }
    if (fieldMark != 0 && decimalMark != 0 && fieldMark != decimalMark) {
      throw line.fault(
          column,
          "is "
              + NumberText.quoted(field)
              + ", but earlier numbers have '"
              + decimalMark
              + "'; save all with one decimal mark and no thousands separator");
    }
    decimalMark = fieldMark == 0 ? decimalMark : fieldMark;
    if (fieldMark == ',' && !commaIsDecimal) {
      commaIsDecimal = !THOUSANDS.matcher(field).matches();
      ambiguity =
          ambiguity != null
              ? ambiguity
              : line.fault(
                  column,
                  "is "
                      + NumberText.quoted(field)
                      + ", whose comma may mark decimals or thousands; save it with decimal points");
    }
    return value;
  }

  private static String complaint(String field) {
    if (field.isEmpty()) {
      return "has no value";
    }
    return "is "
        + NumberText.quoted(field)
        + (NumberText.looksNumeric(field) && field.matches("[+-]?\\d[^eE]*")
            ? "; save numbers plainly, with no thousands separator"
            : ", not a finite float32 number; --columns leaves out columns that are not coordinates, and a # at its start makes a line a comment");
  }

  private void finish() {
    if (ambiguity != null && !commaIsDecimal) {
      throw ambiguity;
    }
    textColumns.forEach(
        (column, balance) -> {
          if (balance > 0) {
            throw new IllegalArgumentException(
                "column "
                    + (column + 1)
                    + " starts without numbers and then has them; mend it, or choose with --columns");
          }
        });
    for (Line line : layout.preamble()) {
      if (line.isCount() && layout.width() > 1 && Long.parseLong(line.field(0)) != rows) {
        throw line.fault(
            " is neither a row of " + layout.width() + " columns nor the number of rows, " + rows);
      }
    }
    List<Long> titles =
        layout.preamble().stream()
            .filter(line -> !layout.header().equals(Optional.of(line)))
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
