package dev.nearbench.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the manual's tables of figures to the runs in docs/runs. With -Dnearbench.tables=write it
 * fills them in instead. docs/developing.md describes the comment that marks such a table.
 */
class ManualTablesTest {
  private static final Pattern TABLE =
      Pattern.compile(
          "(?m)^(<!-- run: (\\S+)\\Rrows: (.*)\\Rcolumns: (.*) -->\\R\\|.*\\R\\|.*\\R)((?:\\|.*\\R)+)");

  @TempDir Path runs;

  @Test
  void everyMarkedTableHasItsRunsFigures() throws IOException {
    for (Path page : Manual.pages()) {
      Manual.assertOrWrite(page, fill(Files.readString(page), Manual.RUNS));
    }
  }

  @Test
  void aPageNamesTheCardAndTheCommandOfItsRun() throws IOException {
    for (Path page : Manual.pages()) {
      String text = Files.readString(page);
      // A backslash continues a command on the next line.
      String unwrapped = withoutOut(text.replaceAll("\\\\\\R *", ""));
      for (MatchResult table : TABLE.matcher(text).results().toList()) {
        RunInfo run = new RunFolder(Manual.RUNS.resolve(table.group(2))).info();
        String command =
            run.command().stream()
                .map(word -> word.contains(" ") ? "'" + word + "'" : word)
                .collect(joining(" "));
        assertThat(unwrapped.lines()).as(page.toString()).contains(withoutOut(command));
        assertThat(text).as(page.toString()).contains(Manual.hardwareOf(run));
      }
    }
  }

  @Test
  void theStandardRunIsTheBundledReference() {
    assertThat(Manual.RUNS.resolve("standard/run.json"))
        .hasSameTextualContentAs(Manual.STUDIES.resolve("reference/run.json"));
  }

  @Test
  void aStaleFigureIsReplacedAndAVagueMarkIsRefused() throws IOException {
    Files.writeString(
        Files.createDirectory(runs.resolve("r")).resolve("results.csv"),
        """
        case,n,phase,scope,median_ms,peak_device_bytes,params
        a,1,total,resident,1234.6,3221225472,
        a,1,total,end-to-end,2000,3221225472,
        b,1,total,resident,0.12345,,keys=int;simd=false
        """);
    String head =
        "<!-- run: r\nrows: %s\ncolumns: text; phase=total; show=peak_device_bytes -->\n| Case | ms | GiB |\n|---|---|---|\n";
    String stale = "| A | 9 | 9 |\n| B | 9 | 9 |\n";
    for (String rows : List.of("case=a; case=b", "case=a; simd=false")) {
      assertThat(fill(head.formatted(rows) + stale, runs))
          .endsWith("| A | 1,235 | 3 |\n| B | 0.123 |  |\n");
    }
    for (String rows : List.of("n=1; case=b", "case=c; case=b", "case=a", "case=a; case=b\n")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> fill(head.formatted(rows) + stale, runs));
    }
  }

  private static String withoutOut(String commands) {
    return commands.replaceAll(" --out \\S+", "");
  }

  private static String fill(String page, Path runs) {
    if (page.lines().filter(line -> line.startsWith("<!-- run:")).count()
        != TABLE.matcher(page).results().count()) {
      throw new IllegalArgumentException(
          "a run's comment needs rows, columns and a table right below it");
    }
    return TABLE
        .matcher(page)
        .replaceAll(table -> Matcher.quoteReplacement(table.group(1) + body(table, runs)));
  }

  private static String body(MatchResult table, Path runs) {
    List<Map<String, String>> results =
        Csv.rows(runs.resolve(table.group(2)).resolve("results.csv")).stream()
            .map(ManualTablesTest::withParams)
            .toList();
    String[] rows = table.group(3).split("; ");
    String[] columns = table.group(4).split("; ");
    List<String> lines = table.group(5).lines().toList();
    if (lines.size() != rows.length) {
      throw new IllegalArgumentException("the table does not have the rows " + table.group(3));
    }
    StringBuilder body = new StringBuilder();
    for (int row = 0; row < rows.length; row++) {
      String[] written = lines.get(row).substring(1).split("\\|");
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < columns.length; column++) {
        cells.add(
            columns[column].equals("text")
                ? written[column].strip()
                : figure(results, rows[row] + " " + columns[column]));
      }
      body.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
    return body.toString();
  }

  /** Returns the one figure of the results that have these values, as in "case=a phase=query". */
  private static String figure(List<Map<String, String>> results, String conditions) {
    Map<String, String> wanted = new HashMap<>(Map.of("scope", "resident", "show", "median_ms"));
    Arrays.stream(conditions.split(" "))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> wanted.put(pair[0], pair[1]));
    String shown = wanted.remove("show");
    List<String> values =
        results.stream()
            .filter(row -> row.entrySet().containsAll(wanted.entrySet()))
            .map(row -> Objects.requireNonNull(row.get(shown), shown))
            .distinct()
            .toList();
    if (values.size() != 1) {
      throw new IllegalArgumentException(conditions + " gives " + values);
    }
    double unit = shown.endsWith("_bytes") ? 1 << 30 : 1;
    // Three digits would show a recall of 0.9999, or a distance ratio of 1.003, as exact.
    if (values.get(0).isEmpty() || shown.equals("recall") || shown.equals("distance_ratio")) {
      return values.get(0);
    }
    return Formats.number(Double.parseDouble(values.get(0)) / unit);
  }

  /** Returns a row's columns, and each of its parameters as one more. */
  private static Map<String, String> withParams(NamedCsvRecord row) {
    Map<String, String> values = new HashMap<>(row.getFieldsAsMap());
    Pattern.compile("([^;=]+)=([^;]*)")
        .matcher(row.getField("params"))
        .results()
        .forEach(param -> values.putIfAbsent(param.group(1), param.group(2)));
    return values;
  }
}
