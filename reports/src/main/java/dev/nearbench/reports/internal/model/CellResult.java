package dev.nearbench.reports.internal.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a cell.
 *
 * @param reason why there are no times, or empty
 * @param attempted false if the cell was skipped, so that a resumed run considers it again
 * @param compileMs the time to compile or load the kernels, which no timing includes
 * @param recall the share of the true answer that was found, where the problem has such a measure
 * @param measures any further figures, by the names of their columns
 */
public record CellResult(
    Cell cell,
    Status status,
    String reason,
    boolean attempted,
    List<Timing> timings,
    double compileMs,
    @Nullable Double recall,
    Map<String, Double> measures) {
  public static final String RECALL = "recall";

  /** The standard error of the recall, over the graded queries. */
  public static final String RECALL_ERROR = "recall_error";

  /** Before a parameter's name: the value that was found for the cell's recall. */
  public static final String TUNED = "tuned_";

  /** The memory that a kNN index holds, with its copy of the points. */
  public static final String INDEX_BYTES = "index_bytes";

  /** The mean of an approximate search's k-th distance over the true one. */
  public static final String DISTANCE_RATIO = "distance_ratio";

  /** How many kNN queries were compared in full with the reference. */
  public static final String COMPARED = "compared_queries";

  /** The most device memory that was in use at once. */
  public static final String PEAK_BYTES = "peak_device_bytes";

  /** The least time that the device could take, over the resident total. */
  public static final String CEILING_SHARE = "ceiling_share";

  /** The card's energy for one end-to-end call. */
  public static final String ENERGY = "energy_j";

  /** The lowest clock of the card's multiprocessors. */
  public static final String CLOCK = "clock_mhz";

  /** The share of the readings in which the card was slowed for power or heat. */
  public static final String THROTTLED = "throttled";

  /** The share of the machine's processor time that other processes took during the iterations. */
  public static final String OTHER_LOAD = "other_load";

  /** From this share on, other processes may have slowed a cell noticeably. */
  private static final double HIGH_LOAD = 0.15;

  /** The time of all of Spark's tasks together. */
  public static final String TASK_MS = "task_ms";

  /** The tasks that one of Spark's workers runs at once. */
  public static final String TASK_SLOTS = "task_slots";

  /** What Spark's tasks wrote for each other. */
  public static final String SHUFFLE_BYTES = "shuffle_bytes";

  /** Returns the result of a cell that ran and gave no time. */
  public static CellResult hole(Cell cell, Status status, String reason) {
    return new CellResult(cell, status, reason, true, List.of(), 0, null, Map.of());
  }

  /** Returns the result of a cell that was not run. */
  public static CellResult skipped(Cell cell, Status status, String reason) {
    return new CellResult(cell, status, reason, false, List.of(), 0, null, Map.of());
  }

  /** Returns the same measurement for a cell that differs only in its label. */
  public CellResult withCell(Cell twin) {
    return new CellResult(twin, status, reason, attempted, timings, compileMs, recall, measures);
  }

  /** Returns whether the answer came from an approximate method. */
  public boolean approximate() {
    return measures.containsKey(DISTANCE_RATIO);
  }

  /** Returns whether other processes kept the machine busy while the cell was measured. */
  public boolean underLoad() {
    return measures.getOrDefault(OTHER_LOAD, 0.0) >= HIGH_LOAD;
  }

  /** Returns the mean k-th distance over the true one, which is 1 for an exact method. */
  public double distanceRatioOrOne() {
    return measures.getOrDefault(DISTANCE_RATIO, 1.0);
  }

  /** Returns the recall, which is 1 for a problem that has none. */
  public double recallOrOne() {
    return recall == null ? 1 : recall;
  }

  /** Returns the time of a span, if it was measured and the answer was right. */
  public Optional<Estimate> time(Span span) {
    return timings.stream()
        .filter(timing -> status == Status.OK && timing.span().equals(span))
        .findFirst()
        .map(Timing::estimate);
  }

  /** Returns the queries that are answered in a second, in a scope. */
  public Optional<Estimate> queryRate(String scope) {
    double queries = 1e3 * cell.problem().queries();
    return time(new Span(Span.QUERY, scope))
        .filter(ms -> queries > 0 && ms.low() > 0)
        .map(new Estimate(queries, queries, queries)::over);
  }

  /** Returns the effort that was found for the cell's recall, by its parameter's name. */
  public Map<String, String> tunedParams() {
    Map<String, String> params = new TreeMap<>();
    measures.forEach(
        (name, value) -> {
          if (name.startsWith(TUNED)) {
            params.put(name.substring(TUNED.length()), Long.toString(Math.round(value)));
          }
        });
    return params;
  }

  /** Returns whether the build takes a third of the time or more. */
  public boolean buildIsSignificant() {
    return 3 * residentMs(Span.BUILD) > residentMs(Span.TOTAL);
  }

  /** Returns the extra spans to chart: a significant build, and steps that papers report. */
  public List<Span> featuredSpans() {
    List<String> phases = new ArrayList<>();
    if (buildIsSignificant()) {
      phases.add(Span.BUILD);
    }
    if (residentMs("prefixes") > 0) {
      phases.add("prefixes");
    }
    if (residentMs("potentials") > 0) {
      phases.addAll(List.of("distances", "potentials"));
    }
    return phases.stream().map(phase -> new Span(phase, Span.RESIDENT)).toList();
  }

  /**
   * Divides the end-to-end total among the resident phases and the transfers, in milliseconds.
   * Medians do not add up, so the phases are scaled to their total, and that is capped by the
   * whole.
   */
  public Map<String, Double> split() {
    Map<String, Double> parts = new LinkedHashMap<>();
    Stream.of(Span.BUILD, Span.QUERY, Span.GRAPH, Span.ASSIGN)
        .forEach(phase -> parts.put(phase, residentMs(phase)));
    double total = residentMs(Span.TOTAL);
    double rest = total - parts.values().stream().mapToDouble(Double::doubleValue).sum();
    // The phase insert is the mean of several batches, and a sort has no phase but its total.
    if (residentMs(Span.INSERT) > 0 || rest == total) {
      parts.put(rest == total ? "work" : Span.INSERT, rest);
    }
    parts.values().removeIf(ms -> ms <= 0);
    double whole = time(Span.WHOLE).map(Estimate::median).orElse(total);
    double resident = Math.min(total, whole);
    double sum = parts.values().stream().mapToDouble(Double::doubleValue).sum();
    parts.replaceAll((phase, ms) -> ms * resident / sum);
    if (whole > resident) {
      parts.put("transfers", whole - resident);
    }
    return parts;
  }

  private double residentMs(String phase) {
    return time(new Span(phase, Span.RESIDENT)).map(Estimate::median).orElse(0.0);
  }

  /** Returns the resident spans that summarise the cell: insert and query, or else the total. */
  public List<Span> headlineSpans() {
    List<Span> recurring =
        Stream.of(Span.INSERT, Span.QUERY)
            .map(phase -> new Span(phase, Span.RESIDENT))
            .filter(span -> time(span).isPresent())
            .toList();
    return recurring.isEmpty() && status == Status.OK
        ? List.of(new Span(Span.TOTAL, Span.RESIDENT))
        : recurring;
  }
}
