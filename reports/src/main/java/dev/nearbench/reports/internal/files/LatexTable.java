package dev.nearbench.reports.internal.files;

import dev.nearbench.reports.internal.model.Table;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a table as LaTeX that needs no package. A long table is cut into parts, between which a
 * page can break. If the document loads graphicx, a part that is wider than the text is scaled to
 * fit.
 */
public final class LatexTable {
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

  /** Boxes a tabular, and scales the box down if it is too wide and graphicx is loaded. */
  private static final String FITTED_TO_THE_TEXT =
      """
      {\\sbox0{%s}%%
      \\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi
      \\noindent\\usebox0}%%
      """;

  private LatexTable() {}

  public static String of(Table table) {
    String head = head(table);
    List<String> rows = rows(table);
    int perPart = rowsPerPage(table);
    return IntStream.iterate(
            0, first -> first == 0 || first < rows.size(), first -> first + perPart)
        .mapToObj(first -> rows.subList(first, Math.min(first + perPart, rows.size())))
        .map(part -> head + String.join("", part) + "\\hline\n\\end{tabular}")
        .map(FITTED_TO_THE_TEXT::formatted)
        .collect(Collectors.joining("\\par\\medskip\n"));
  }

  private static int rowsPerPage(Table table) {
    int longest =
        table.rows().stream().flatMap(List::stream).mapToInt(String::length).max().orElse(0);
    int linesPerRow = longest > MAX_UNWRAPPED ? longest / WRAPPED_LINE_LENGTH + 1 : 1;
    return Math.max(1, LINES_PER_PAGE / linesPerRow);
  }

  /** Returns the start of a tabular, down to the rule below its headings. */
  private static String head(Table table) {
    return "\\begin{tabular}{"
        + columns(table).map(column -> columnType(table, column)).collect(Collectors.joining())
        + "}\n\\hline\n"
        + row(table.headings().stream().map(LatexTable::escaped))
        + "\\hline\n";
  }

  /** Returns every row, with the numbers of each column aligned on their decimal points. */
  private static List<String> rows(Table table) {
    List<UnaryOperator<String>> formats =
        columns(table)
            .<UnaryOperator<String>>map(
                column ->
                    table.isNumeric(column)
                        ? alignedNumbers(table.column(column))
                        : LatexTable::escaped)
            .toList();
    return table.rows().stream()
        .map(
            cells ->
                row(columns(table).map(column -> formats.get(column).apply(cells.get(column)))))
        .toList();
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" & ", "", " \\\\\n"));
  }

  private static Stream<Integer> columns(Table table) {
    return IntStream.range(0, table.headings().size()).boxed();
  }

  private static String columnType(Table table, int column) {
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
      return escaped(number)
          + (number.isEmpty() || padding.isEmpty() ? "" : "\\phantom{" + padding + "}");
    };
  }

  /** A bracket or a star after a row's end would be read as its argument, so they are braced. */
  private static String escaped(String text) {
    return LATEX_SPECIAL
        .matcher(LATEX_UNKNOWN.matcher(TableFormats.oneLine(text)).replaceAll("?"))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    LATEX_NAMES.getOrDefault(
                        match.group(),
                        "[]*".contains(match.group())
                            ? "{" + match.group() + "}"
                            : "\\" + match.group())));
  }
}
