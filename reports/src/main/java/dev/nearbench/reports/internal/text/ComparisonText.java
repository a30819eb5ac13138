package dev.nearbench.reports.internal.text;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.analysis.ComparisonSummary;
import dev.nearbench.reports.internal.files.TableFormats;
import dev.nearbench.reports.internal.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A comparison for the terminal: its result first, and no line that is too wide. */
public final class ComparisonText {
  private static final int WIDTH = 100;

  /** More unmatched cells than this are only counted, unless the second run lost some. */
  private static final int MAX_UNMATCHED = 10;

  private ComparisonText() {}

  public static String of(Comparison comparison) {
    ComparisonSummary summary = new ComparisonSummary(comparison);
    List<String> parts = new ArrayList<>();
    parts.add(
        summary.findings().stream().map(text -> wrapped(text, 0)).collect(Collectors.joining()));
    if (!comparison.lessAccurate().isEmpty()) {
      parts.add(section("Less accurate in B", summary.losses(), 2));
    }
    parts.add(section("Geometric means of B's time over A's", summary.means(), 0));
    parts.add(section("What differs", summary.differences(), 1));
    parts.add(section("Shared cells", summary.ratios(comparison.ratios()), 2));
    if (summary.hasUnmatched()) {
      parts.add(
          section(
              "The leading method of each run, for each shared problem",
              summary.ratios(comparison.ofFastest()),
              2));
      int unmatched = summary.unmatched().rows().size();
      parts.add(
          unmatched <= MAX_UNMATCHED || !comparison.lost().isEmpty()
              ? section("Unmatched cells", summary.unmatched(), 2)
              : "Unmatched cells: "
                  + unmatched
                  + ", which only one run measured. The report of --out lists them.\n");
    }
    return String.join("\n", parts);
  }

  /**
   * The first {@code named} columns become a heading over the rows that share them. If the others
   * are still too wide, each gets a line of its own.
   */
  private static String section(String title, Table table, int named) {
    if (table.rows().isEmpty()) {
      return title + ": none.\n";
    }
    Table rest =
        new Table(
                table.headings().subList(named, table.headings().size()),
                table.rows().stream().map(row -> row.subList(named, row.size())).toList())
            .withoutEmptyColumns();
    List<String> lines = TableFormats.text(rest).indent(4).lines().toList();
    boolean fits = lines.stream().allMatch(line -> line.length() <= WIDTH);
    StringBuilder text = new StringBuilder(title + ":\n" + (fits ? lines.get(0) + "\n" : ""));
    String heading = "";
    for (int row = 0; row < table.rows().size(); row++) {
      String own = String.join(": ", table.rows().get(row).subList(0, named));
      text.append(own.equals(heading) ? "" : wrapped(own, 2));
      heading = own;
      if (fits) {
        text.append(lines.get(row + 1)).append('\n');
      }
      for (int column = 0; !fits && column < rest.headings().size(); column++) {
        text.append(
            wrapped(rest.headings().get(column) + ": " + rest.rows().get(row).get(column), 4));
      }
    }
    return text.toString();
  }

  private static String wrapped(String text, int indent) {
    return Pattern.compile("(\\S.{0," + (WIDTH - indent - 1) + "}(?=\\s|$)|\\S+)")
        .matcher(text)
        .results()
        .map(line -> line.group().indent(indent))
        .collect(Collectors.joining());
  }
}
