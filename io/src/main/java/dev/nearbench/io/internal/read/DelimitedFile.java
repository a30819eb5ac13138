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
 * One point a line. Whatever might be a point and cannot be read as one is refused, since to skip
 * it would shift the ids.
 */
final class DelimitedFile {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private final Layout layout;
  private final Coordinates points;

  /** For each column that was left out as text, its numbers less its words. */
  private final Map<Integer, Long> leftOut = new HashMap<>();

  private long rows;
  private long emptyRows;
  private long commentedRows;
  private char mark;
  private @Nullable IllegalArgumentException ambiguity;
  private boolean commaIsDecimal;

  private DelimitedFile(Layout layout, Coordinates points, boolean chosen) {
    this.layout = layout;
    this.points = points;
    commaIsDecimal = layout.separator() == ';';
    IntStream.range(0, chosen ? 0 : layout.width())
        .filter(column -> !layout.numeric().contains(column))
        .forEach(column -> leftOut.put(column, 0L));
  }

  static Coordinates read(ReadContext reading) throws IOException {
    boolean zipped = PointFile.suffix(reading.file()).equals("gz");
    Layout layout =
        Layout.of(
            SeparatorDetector.of(
                separator -> lines(Files.newInputStream(reading.file()), zipped, separator)),
            reading.columns());
    DelimitedFile file =
        new DelimitedFile(
            layout,
            reading.choose(layout.names(), layout.usual()),
            !reading.columns().choice().isEmpty());
    long start = layout.above().stream().mapToLong(Line::number).max().orElse(0);
    try (Stream<Line> lines = lines(reading.open(), zipped, layout.separator())) {
      lines.filter(line -> line.number() > start).forEach(file::add);
    }
    file.finish(reading);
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
      emptyRows += line.written() > 1 ? 1 : 0;
    } else if (!line.fits(layout.width())) {
      throw line.fault(
          " has " + line.fields().size() + " columns, but the others have " + layout.width());
    } else {
      points.put(rows++, column -> number(line, column));
      leftOut.replaceAll(
          (column, lead) ->
              lead
                  + (line.field(column).isEmpty()
                      ? 0
                      : Numerals.isNumber(line.field(column)) ? 1 : -1));
      checkQuotes(line);
    }
  }

  /**
   * A spreadsheet's error, or a label such as a colour, also starts with #. A whole row after one
   * is a comment.
   */
  private void checkComment(Line line) {
    boolean wide =
        layout.separator() == Line.SPACES
            ? line.fits(layout.width())
            : line.written() >= layout.width();
    boolean numbered = line.fields().stream().skip(1).anyMatch(Numerals::isNumber);
    if (layout.numeric().contains(0) && Numerals.isNumber(line.field(0)) && wide) {
      commentedRows++;
    } else if (Numerals.isNumeric("#" + line.field(0)) || (wide && numbered && !line.indented())) {
      throw line.fault(
          " starts with #, yet looks like a row; mend or quote its first field, or if it is a comment put a space after the #");
    }
  }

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
                              .filter(part -> Numerals.isNumber(part.strip()))
                              .count()
                          >= points.chosen().length)) {
        throw line.fault(
            column, "opens a quote that takes in the rows after it; close it, or remove it");
      }
    }
  }

  private double number(Line line, int column) {
    String field = line.field(column);
    char own = field.indexOf(',') >= 0 ? ',' : field.indexOf('.') >= 0 ? '.' : 0;
    double value =
        Numerals.isNumber(field) ? Double.parseDouble(field.replace(',', '.')) : Double.NaN;
    if (!Float.isFinite((float) value)) {
      throw line.fault(column, complaint(field));
    }
    if (own != 0 && mark != 0 && own != mark) {
      throw line.fault(
          column,
          "is "
              + Numerals.quoted(field)
              + ", but earlier numbers have '"
              + mark
              + "'; save all with one decimal mark and no thousands separator");
    }
    mark = own == 0 ? mark : own;
    if (own == ',' && !commaIsDecimal) {
      commaIsDecimal = !THOUSANDS.matcher(field).matches();
      ambiguity =
          ambiguity != null
              ? ambiguity
              : line.fault(
                  column,
                  "is "
                      + Numerals.quoted(field)
                      + ", whose comma may mark decimals or thousands; save it with decimal points");
    }
    return value;
  }

  private static String complaint(String field) {
    if (field.isEmpty()) {
      return "has no value";
    }
    return "is "
        + Numerals.quoted(field)
        + (Numerals.isNumeric(field) && field.matches("[+-]?\\d[^eE]*")
            ? "; save numbers plainly, with no thousands separator"
            : ", not a finite float32 number; --columns leaves out columns that are not coordinates, and a # at its start makes a line a comment");
  }

  private void finish(ReadContext reading) {
    if (ambiguity != null && !commaIsDecimal) {
      throw ambiguity;
    }
    leftOut.forEach(
        (column, lead) -> {
          if (lead > 0) {
            throw new IllegalArgumentException(
                "column "
                    + (column + 1)
                    + " starts without numbers and then has them; mend it, or choose with --columns");
          }
        });
    for (Line line : layout.above()) {
      if (line.isCount() && layout.width() > 1 && Long.parseLong(line.field(0)) != rows) {
        throw line.fault(
            " is neither a row of " + layout.width() + " columns nor the number of rows, " + rows);
      }
    }
    List<Long> titles =
        layout.above().stream()
            .filter(line -> !layout.header().equals(Optional.of(line)))
            .map(Line::number)
            .toList();
    if (!titles.isEmpty()) {
      reading.note(
          "skipped as a title: line "
              + titles.stream().limit(8).map(String::valueOf).collect(Collectors.joining(", ")));
    }
    if (commentedRows > 0) {
      reading.note("skipped rows that start with #: " + commentedRows);
    }
    if (emptyRows > 0) {
      reading.note("skipped rows with no values: " + emptyRows + "; ids count only the others");
    }
  }
}
