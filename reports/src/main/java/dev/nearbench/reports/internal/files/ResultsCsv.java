package dev.nearbench.reports.internal.files;

import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes {@code results.csv}: a row for each timing, and for each cell that has none. */
public final class ResultsCsv {
  private static final List<String> COLUMNS =
      List.of(
          "case",
          "algorithm",
          "backend",
          "device",
          "data",
          "n",
          "queries",
          "dim",
          "k",
          "params",
          "phase",
          "scope",
          "status",
          "median_ms",
          "low_ms",
          "high_ms",
          "recall",
          "metric",
          "threads",
          "forks",
          "compile_ms",
          "reason",
          "run",
          CellResult.DISTANCE_RATIO,
          CellResult.PEAK_BYTES,
          CellResult.CEILING_SHARE,
          CellResult.ENERGY,
          CellResult.CLOCK,
          CellResult.THROTTLED,
          CellResult.TASK_MS,
          CellResult.TASK_SLOTS,
          CellResult.SHUFFLE_BYTES,
          CellResult.OTHER_LOAD,
          "qps",
          CellResult.INDEX_BYTES,
          "p50_ms",
          "p99_ms");

  private ResultsCsv() {}

  public static void write(List<Run> runs, Path file) throws IOException {
    Table table =
        new Table(
            COLUMNS,
            runs.stream()
                .flatMap(
                    run -> run.results().stream().flatMap(result -> rows(run, result).stream()))
                .map(row -> COLUMNS.stream().map(column -> row.getOrDefault(column, "")).toList())
                .toList());
    AtomicFiles.writeInFolder(file, draft -> TableFormats.writeCsv(table, draft));
  }

  private static List<Map<String, String>> rows(Run run, CellResult result) {
    if (result.status() != Status.OK) {
      // A hole stands in both scopes, so that no filter on the scope hides it.
      return Stream.of(Span.RESIDENT, Span.END_TO_END)
          .map(scope -> row(run, result, new Span(Span.TOTAL, scope)))
          .toList();
    }
    List<Map<String, String>> rows = new ArrayList<>();
    for (Timing timing : result.timings()) {
      Map<String, String> row = row(run, result, timing.span());
      Estimate time = timing.estimate();
      row.put("median_ms", Formats.decimal(time.median()));
      row.put("low_ms", Formats.decimal(time.low()));
      row.put("high_ms", Formats.decimal(time.high()));
      row.put("forks", Integer.toString(timing.forksMs().size()));
      row.put("compile_ms", Formats.decimal(result.compileMs()));
      row.put("recall", result.recall() == null ? "" : Formats.decimal(result.recall()));
      result.measures().forEach((name, value) -> row.put(name, Formats.decimal(value)));
      Optional.ofNullable(result.measures().get(CellResult.INDEX_BYTES))
          .ifPresent(bytes -> row.put(CellResult.INDEX_BYTES, Long.toString(Math.round(bytes))));
      if (timing.span().phase().equals(Span.QUERY)) {
        String scope = timing.span().scope();
        result.queryRate(scope).ifPresent(rate -> row.put("qps", Formats.decimal(rate.median())));
        for (String percentile : List.of(Span.P50, Span.P99)) {
          result
              .time(new Span(percentile, scope))
              .ifPresent(ms -> row.put(percentile + "_ms", Formats.decimal(ms.median())));
        }
      }
      rows.add(row);
    }
    return rows;
  }

  private static Map<String, String> row(Run run, CellResult result, Span span) {
    Cell cell = result.cell();
    Map<String, String> row = cell.problem().settings();
    if (cell.method().threads() > 0) {
      row.put("threads", Integer.toString(cell.method().threads()));
    }
    Map<String, String> params = cell.params();
    params.putAll(result.tunedParams());
    String simd = run.lacksSimd(cell.method()) ? ", without SIMD" : "";
    row.put("case", cell.label());
    row.put("algorithm", cell.method().algorithm());
    row.put("backend", cell.method().backend());
    run.info()
        .machine()
        .device(cell.method().backend())
        .ifPresent(
            device -> row.put("device", device.name() + (device.gpu() ? "" : " (CPU)") + simd));
    row.put("params", Formats.settings(params, ";"));
    row.put("phase", span.phase());
    row.put("scope", span.scope());
    row.put("status", result.status().toString());
    row.put("reason", result.reason());
    row.put("run", run.name());
    Optional.ofNullable(result.measures().get(CellResult.OTHER_LOAD))
        .ifPresent(share -> row.put(CellResult.OTHER_LOAD, Formats.decimal(share)));
    return row;
  }
}
