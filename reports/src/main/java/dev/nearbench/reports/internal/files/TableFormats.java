package dev.nearbench.reports.internal.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.nearbench.reports.internal.model.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a table for a terminal, a spreadsheet, Markdown or LaTeX. In each, text stays text. */
public final class TableFormats {
  /** A spreadsheet takes text that starts with one of these for a formula. */
  private static final Pattern FORMULA = Pattern.compile("^(?=\\s*[=+\\-@])");

  private static final Pattern LATEX_SPECIAL = Pattern.compile("[\\\\{}$&#%_~^<>|\\[\\]*×–]");

  /** pdflatex stops at most other letters, and at a few of Latin-1 in its default encoding. */
  private static final Pattern LATEX_UNKNOWN = Pattern.compile("[[^ -~µšŠ–\u00c0-\u00ff][ÐÞðþ]]");

  private static final Map<String, String> LATEX_NAMES =
      Map.of(
          "\\",
          "\\textbackslash{}",
          "~",
          "\\textasciitilde{}",
          "^",
          "\\textasciicircum{}",
          "<",
          "\\textless{}",
          ">",
          "\\textgreater{}",
          "|",
          "\\textbar{}",
          "×",
          "$\\times$",
          "–",
          "--");

  /** LaTeX wraps a column with longer text than this. */
  private static final int MAX_UNWRAPPED = 50;

  /** About the fewest characters that one line of a wrapped column holds. */
  private static final int WRAPPED_LINE_LENGTH = 20;

  /** The lines of a table that fit a page of LaTeX's article class. */
  private static final int LINES_PER_PAGE = 40;

  private static final String FITTED_TO_THE_TEXT =
      """
      {\\sbox0{%s}%%
      \\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi
      \\noindent\\usebox0}%%
      """;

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

  /**
   * Returns LaTeX that needs no package. A long table is cut into parts, between which a page can
   * break. If the document loads graphicx, a part that is wider than the text is scaled to fit.
   */
  public static String latex(Table table) {
    List<List<String>> rows = table.rows();
    int longest = rows.stream().flatMap(List::stream).mapToInt(String::length).max().orElse(0);
    int linesPerRow = longest > MAX_UNWRAPPED ? longest / WRAPPED_LINE_LENGTH + 1 : 1;
    int perPart = Math.max(1, LINES_PER_PAGE / linesPerRow);
    return IntStream.iterate(
            0, first -> first == 0 || first < rows.size(), first -> first + perPart)
        .mapToObj(first -> rows.subList(first, Math.min(first + perPart, rows.size())))
        .map(part -> FITTED_TO_THE_TEXT.formatted(tabular(table, part)))
        .collect(Collectors.joining("\\par\\medskip\n"));
  }

  /** Returns some of a table's rows under its headings, with numbers aligned on their points. */
  private static String tabular(Table table, List<List<String>> rows) {
    List<Integer> columns = IntStream.range(0, table.headings().size()).boxed().toList();
    Function<Stream<String>, String> row =
        line -> line.collect(Collectors.joining(" & ", "", " \\\\\n"));
    List<UnaryOperator<String>> cells =
        columns.stream()
            .<UnaryOperator<String>>map(
                column ->
                    table.isNumeric(column)
                        ? alignedNumbers(table.column(column))
                        : TableFormats::latex)
            .toList();
    return "\\begin{tabular}{"
        + columns.stream().map(column -> latexColumn(table, column)).collect(Collectors.joining())
        + "}\n\\hline\n"
        + row.apply(table.headings().stream().map(TableFormats::latex))
        + "\\hline\n"
        + rows.stream()
            .map(
                line ->
                    row.apply(
                        columns.stream().map(column -> cells.get(column).apply(line.get(column)))))
            .collect(Collectors.joining())
        + "\\hline\n\\end{tabular}";
  }

  private static String latexColumn(Table table, int column) {
    return table.isNumeric(column)
        ? "r"
        : table.column(column).stream().anyMatch(text -> text.length() > MAX_UNWRAPPED)
            ? "p{5cm}"
            : "l";
  }

  /** Returns what pads each number of a column with unseen digits, up to the longest fraction. */
  private static UnaryOperator<String> alignedNumbers(List<String> numbers) {
    ToIntFunction<String> fraction = number -> number.replaceAll("^[^.]*|×$", "").length();
    int longest = numbers.stream().mapToInt(fraction).max().orElse(0);
    return number -> {
      String padding = ("." + "0".repeat(longest)).substring(fraction.applyAsInt(number), longest);
      return latex(number)
          + (number.isEmpty() || padding.isEmpty() ? "" : "\\phantom{" + padding + "}");
    };
  }

  /** A bracket or a star after a row's end would be read as its argument, so they are braced. */
  private static String latex(String text) {
    return LATEX_SPECIAL
        .matcher(LATEX_UNKNOWN.matcher(oneLine(text)).replaceAll("?"))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    LATEX_NAMES.getOrDefault(
                        match.group(),
                        "[]*".contains(match.group())
                            ? "{" + match.group() + "}"
                            : "\\" + match.group())));
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\p{Cntrl}\\v]+", " ");
  }

  private static Stream<List<String>> lines(Table table) {
    return Stream.concat(Stream.of(table.headings()), table.rows().stream());
  }
}
