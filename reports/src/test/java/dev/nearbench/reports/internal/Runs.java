package dev.nearbench.reports.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Made-up runs whose times are easy to reckon with. */
final class Runs {
  static final Span BUILD = new Span(Span.BUILD, Span.RESIDENT);
  static final Span QUERY = new Span(Span.QUERY, Span.RESIDENT);

  private Runs() {}

  static Cell cell(String label, String algorithm, String backend, int n) {
    return new Cell(
        label,
        new Problem("knn", "uniform", n, 5, 2, 1, "l2", Map.of()),
        new Method(algorithm, backend, 0, Map.of()));
  }

  /** Returns a result with a query time from each fork. */
  static CellResult timed(String label, String algorithm, String backend, int n, Double... forks) {
    return result(
        cell(label, algorithm, backend, n),
        List.of(new Timing(QUERY, Stream.of(forks).map(List::of).toList())));
  }

  static CellResult phased(
      String algorithm, String backend, int n, double build, double query, double transfers) {
    return result(
        cell("", algorithm, backend, n),
        Map.of(
                BUILD,
                build,
                QUERY,
                query,
                new Span(Span.TOTAL, Span.RESIDENT),
                build + query,
                Span.WHOLE,
                build + query + transfers)
            .entrySet()
            .stream()
            .map(span -> new Timing(span.getKey(), List.of(List.of(span.getValue()))))
            .toList());
  }

  static CellResult approximate(CellResult timed, double recall, double distanceRatio) {
    return new CellResult(
        timed.cell(),
        Status.OK,
        "",
        true,
        timed.timings(),
        0,
        recall,
        Map.of(CellResult.DISTANCE_RATIO, distanceRatio));
  }

  static Run run(CellResult... results) {
    return run("{}", true, results);
  }

  /** The study is JSON with single quotes. */
  static Run run(String study, boolean withGpu, CellResult... results) {
    Machine machine =
        new Machine(
            "Chip",
            8,
            1L << 34,
            "OS",
            "JVM",
            Stream.of(
                    new Machine.Device(
                        "cuda",
                        "Card",
                        true,
                        100,
                        1 << 10,
                        "driver",
                        Map.of(Machine.Device.COPY, 2e12)),
                    new Machine.Device("opencl", "PoCL", false, 8, 1L << 34, "driver", Map.of()),
                    new Machine.Device(
                        "cpu-parallel", "Chip", false, 8, 1L << 34, "Java", Map.of()),
                    new Machine.Device("cpu-serial", "Chip", false, 1, 1L << 34, "Java", Map.of()))
                .filter(device -> withGpu || !device.gpu())
                .toList());
    try {
      return new Run(
          "run",
          new RunInfo(
              RunInfo.FORMAT,
              "study",
              "",
              "now",
              "0",
              "0",
              List.of("nearbench"),
              List.of(),
              new ObjectMapper().readTree(study.replace('\'', '"')),
              1,
              Map.of(),
              Map.of(),
              machine,
              Stream.of(results).map(CellResult::cell).toList()),
          List.of(results));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static CellResult result(Cell cell, List<Timing> timings) {
    return new CellResult(cell, Status.OK, "", true, timings, 0, 1.0, Map.of());
  }
}
