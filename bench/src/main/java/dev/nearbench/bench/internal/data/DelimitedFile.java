package dev.nearbench.bench.internal.data;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One point a line, with tabs, semicolons, commas or spaces between its coordinates. */
final class DelimitedFile {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
  private static final Pattern MISSING =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity|n/?a|null)|[\\d.,+-]+");

  private final int width;
  private final int[] chosen;
  private float[] coordinates = new float[1024];
  private int filled;
  private long firstEmptyLine;

  /** A line of separators alone has no fields. A comment has its text as its one field. */
  private record Line(long number, List<String> fields, boolean comment) {}

  private DelimitedFile(int width, int[] chosen) {
    this.width = width;
    this.chosen = chosen;
  }

  static PointFile read(Path file, Columns columns) throws IOException {
    try (Stream<Line> stream = lines(file, separator(file))) {
      Iterator<Line> lines = stream.iterator();
      if (!lines.hasNext()) {
        throw new IllegalArgumentException("it is empty");
      }
      Line first = lines.next();
      if (first.fields().stream().anyMatch(field -> field.chars().anyMatch(c -> c < '\t'))) {
        throw new IllegalArgumentException(
            "it is not UTF-8 text; save it as CSV, or name it .ply, .fvecs or .ivecs if it is one");
      }
      DelimitedFile points =
          new DelimitedFile(first.fields().size(), columns.among(first.fields()));
      boolean header = columns.header() || columns.usesNames() || points.isHeader(first.fields());
      if (header) {
        points.refuseUnnamed(first.fields(), columns);
      } else {
        points.add(first);
      }
      lines.forEachRemaining(points::add);
      return new PointFile(
          Points.of(Arrays.copyOf(points.coordinates, points.filled), points.chosen.length),
          header ? Arrays.stream(points.chosen).mapToObj(first.fields()::get).toList() : List.of());
    }
  }

  /** Returns the first separator that splits the first line. */
  private static char separator(Path file) throws IOException {
    for (char separator : new char[] {'\t', ';', ','}) {
      try (Stream<Line> lines = lines(file, separator)) {
        if (lines.findFirst().filter(line -> line.fields().size() > 1).isPresent()) {
          return separator;
        }
      }
    }
    return ' ';
  }

  private static Stream<Line> lines(Path file, char separator) throws IOException {
    return CsvReader.builder()
        .fieldSeparator(separator)
        // FastCSV's detection pads a file of under four bytes with zeros.
        .detectBomHeader(Files.size(file) >= 4)
        .commentStrategy(CommentStrategy.READ)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .ofCsvRecord(file)
        .stream()
        .filter(
            row ->
                row.isComment()
                    || (separator != ' ' && row.getFieldCount() > 1)
                    || !fields(row.getFields(), separator).isEmpty())
        .map(
            row ->
                new Line(
                    row.getStartingLineNumber(),
                    row.isComment() ? row.getFields() : fields(row.getFields(), separator),
                    row.isComment()))
        .dropWhile(line -> line.comment() || line.fields().isEmpty());
  }

  /** Trims fields, and drops the padding between aligned columns and at the end of a line. */
  private static List<String> fields(List<String> raw, char separator) {
    List<String> fields =
        raw.stream()
            .map(String::strip)
            .filter(field -> separator != ' ' || !field.isEmpty())
            .toList();
    int end = fields.size();
    while (end > 0 && fields.get(end - 1).isEmpty()) {
      end--;
    }
    return fields.subList(0, end);
  }

  /** A header has words in all the chosen columns, or is the one pandas gives unnamed columns. */
  private boolean isHeader(List<String> fields) {
    return Arrays.stream(chosen)
            .mapToObj(fields::get)
            .noneMatch(field -> NUMBER.matcher(field).matches() || MISSING.matcher(field).matches())
        || (width > 2
            && IntStream.range(0, width)
                .allMatch(i -> fields.get(i).equals(i == 0 ? "" : Integer.toString(i - 1))));
  }

  private void refuseUnnamed(List<String> header, Columns columns) {
    if (columns.choice().isEmpty() && header.contains("")) {
      throw new IllegalArgumentException(
          "column "
              + (header.indexOf("") + 1)
              + " has no name, so it may hold row numbers; choose the coordinates with --columns");
    }
  }

  private void add(Line line) {
    if (!isPoint(line)) {
      return;
    }
    List<String> fields = line.fields();
    if (fields.size() > width) {
      throw new IllegalArgumentException(
          "line "
              + line.number()
              + " has "
              + fields.size()
              + " columns, but the first has "
              + width);
    }
    if (filled > Checks.MAX_ARRAY - chosen.length) {
      throw new IllegalArgumentException(
          "it has more than " + Checks.MAX_ARRAY + " coordinates; split it");
    }
    if (filled + chosen.length > coordinates.length) {
      coordinates =
          Arrays.copyOf(
              coordinates, (int) Math.min(Checks.MAX_ARRAY, 2L * (filled + chosen.length)));
    }
    for (int column : chosen) {
      String field = column < fields.size() ? fields.get(column) : "";
      float value = NUMBER.matcher(field).matches() ? Float.parseFloat(field) : Float.NaN;
      if (!Float.isFinite(value)) {
        throw new IllegalArgumentException(
            "line " + line.number() + ", column " + (column + 1) + " " + complaint(field));
      }
      coordinates[filled++] = value;
    }
  }

  /**
   * Refuses a line that may be a point but cannot be read as one: to skip it would shift the ids.
   */
  private boolean isPoint(Line line) {
    if (line.comment()) {
      if (!line.fields().get(0).matches("([\\s#].*)?")) {
        throw new IllegalArgumentException(
            "line "
                + line.number()
                + " starts with #; if it is a comment put a space after the #, and if it is a point quote or mend the field");
      }
      return false;
    }
    if (line.fields().isEmpty()) {
      firstEmptyLine = firstEmptyLine > 0 ? firstEmptyLine : line.number();
      return false;
    }
    if (firstEmptyLine > 0) {
      throw new IllegalArgumentException(
          "line " + firstEmptyLine + " has no values; delete it or fill it in");
    }
    return true;
  }

  private static String complaint(String field) {
    if (field.isEmpty()) {
      return "has no value";
    }
    String shown = "is '" + field.substring(0, Math.min(40, field.length())) + "'";
    if (NUMBER.matcher(field.replace(',', '.')).matches() && field.contains(",")) {
      return shown + "; save numbers with a decimal point and no thousands separator";
    }
    return shown
        + ", not a finite float32 number; --columns leaves out columns that are not coordinates";
  }
}
