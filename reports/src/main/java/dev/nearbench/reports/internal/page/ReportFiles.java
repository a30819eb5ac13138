package dev.nearbench.reports.internal.page;

import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.charts.ChartFiles;
import dev.nearbench.reports.internal.charts.Figure;
import dev.nearbench.reports.internal.files.LatexTable;
import dev.nearbench.reports.internal.files.TableFormats;
import dev.nearbench.reports.internal.model.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The files beside a page: each chart as SVG, PDF, PNG and CSV, and each table as Markdown, LaTeX
 * and CSV.
 */
final class ReportFiles {
  private final Path charts;
  private final Path tables;
  private final boolean drawing;
  private final Map<String, Figure> undrawn = new LinkedHashMap<>();

  /** A chart as the page links to it. */
  record Drawn(String name, String title, String subtitle) {}

  /** A table as the page shows it and links to it. */
  record Listed(String name, List<Text> headings, List<List<Text>> rows) {}

  /** An entry of a table, which is set to the right in a column of numbers. */
  record Text(String text, boolean numeric) {}

  /** Removes the charts and tables of any earlier report in the folder. */
  ReportFiles(Path folder, boolean drawing) throws IOException {
    charts = folder.resolve("charts");
    tables = folder.resolve("tables");
    this.drawing = drawing;
    remove(
        charts,
        "[0-9]*-{time,speed-up-over,recall,where,share,fastest,build,index,ratio}-*.{svg,pdf,png,csv}");
    remove(
        tables,
        "[0-9]*-{timings,resources,holes,settings,recall,winners,claims,devices,ratios,leaders,means,differences,losses,unmatched}.{md,tex,csv}");
  }

  List<Drawn> add(String prefix, List<Figure> figures) {
    List<Drawn> drawn = new ArrayList<>();
    for (Figure figure : drawing ? figures : List.<Figure>of()) {
      String name =
          (prefix + " " + figure.title()).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
      undrawn.put(name, figure);
      drawn.add(new Drawn(name, figure.title(), figure.subtitle()));
    }
    return drawn;
  }

  /** Writes a table and returns it in a list. An empty table gives an empty list, and no file. */
  List<Listed> add(String name, Table table) throws IOException {
    if (table.rows().isEmpty()) {
      return List.of();
    }
    AtomicFiles.writeInFolder(
        tables.resolve(name + ".md"),
        draft -> Files.writeString(draft, TableFormats.markdown(table)));
    AtomicFiles.writeInFolder(
        tables.resolve(name + ".tex"), draft -> Files.writeString(draft, LatexTable.of(table)));
    AtomicFiles.writeInFolder(
        tables.resolve(name + ".csv"), draft -> TableFormats.writeCsv(table, draft));
    return shown(name, table);
  }

  /** Does the same with no file, for a table whose figures are all in results.csv. */
  static List<Listed> shown(Table table) {
    return table.rows().isEmpty() ? List.of() : shown("", table);
  }

  private static List<Listed> shown(String name, Table table) {
    List<Boolean> numeric =
        IntStream.range(0, table.headings().size()).mapToObj(table::isNumeric).toList();
    Function<List<String>, List<Text>> texts =
        row ->
            IntStream.range(0, row.size())
                .mapToObj(column -> new Text(row.get(column), numeric.get(column)))
                .toList();
    return List.of(
        new Listed(name, texts.apply(table.headings()), table.rows().stream().map(texts).toList()));
  }

  /** Draws the charts that were added, which takes most of a report's time. */
  void draw() {
    List.copyOf(undrawn.entrySet()).parallelStream()
        .forEach(
            named -> {
              try {
                ChartFiles.save(
                    named.getValue().drawing(), Files.createDirectories(charts), named.getKey());
                AtomicFiles.writeInFolder(
                    charts.resolve(named.getKey() + ".csv"),
                    draft -> TableFormats.writeCsv(named.getValue().numbers(), draft));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private static void remove(Path folder, String glob) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> old = Files.newDirectoryStream(folder, glob)) {
        for (Path file : old) {
          Files.delete(file);
        }
      }
    }
  }
}
