package dev.nearbench.reports.internal.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.nearbench.reports.internal.model.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a table for a terminal, a spreadsheet or Markdown. In each, text stays text. */
public final class TableFormats {
  /** A spreadsheet takes text that starts with one of these for a formula. */
  private static final Pattern FORMULA = Pattern.compile("^(?=\\s*[=+\\-@])");

  private TableFormats() {}

  /** Returns the table in columns of fixed width. */
  public static String text(Table table) {
    List<List<String>> lines = lines(table).toList();
    int[] widths =
        IntStream.range(0, table.headings().size())
            .map(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0))
            .toArray();
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      StringBuilder padded = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        padded
            .append(line.get(column))
            .append(" ".repeat(widths[column] + 2 - line.get(column).length()));
      }
      text.append(padded.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  public static void writeCsv(Table table, Path file) throws IOException {
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
      lines(table)
          .forEach(
              line ->
                  csv.writeRecord(
                      line.stream().map(text -> FORMULA.matcher(text).replaceFirst("'")).toList()));
    }
  }

  public static String markdown(Table table) {
    Function<List<String>, String> row =
        line ->
            line.stream()
                .map(text -> oneLine(text).replaceAll("[\\\\`*_\\[\\]<>|&~$]", "\\\\$0"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    return row.apply(table.headings())
        + IntStream.range(0, table.headings().size())
            .mapToObj(column -> table.isNumeric(column) ? "|---:" : "|---")
            .collect(Collectors.joining())
        + "|\n"
        + table.rows().stream().map(row).collect(Collectors.joining());
  }

  static String oneLine(String text) {
    return text.replaceAll("[\\p{Cntrl}\\v]+", " ");
  }

  private static Stream<List<String>> lines(Table table) {
    return Stream.concat(Stream.of(table.headings()), table.rows().stream());
  }
}
