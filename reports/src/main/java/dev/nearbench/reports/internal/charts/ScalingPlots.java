package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Scaling;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.SweepResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The speed-up against workers: as measured, and apart from that as projected. */
final class ScalingPlots {
  private ScalingPlots() {}

  static List<Plot> of(SweepResults sweep) {
    List<Scaling> scalings = Scaling.in(sweep);
    List<Plot.Line> measured = new ArrayList<>();
    List<Plot.Line> projected = new ArrayList<>();
    for (Scaling scaling : scalings) {
      String name = scalings.size() > 1 ? scaling.run().name() + ": " : "";
      String backend = scaling.method().backend();
      Plot.Line line = line(name + "measured", backend, 2 * measured.size(), scaling.measured());
      measured.add(line);
      if (!scaling.projected().isEmpty()) {
        projected.add(line);
        projected.add(
            line(name + "projection", backend, line.variant() + 1, exactly(scaling.projected())));
      }
    }
    List<Plot> plots = new ArrayList<>();
    if (!measured.isEmpty()) {
      Scaling first = scalings.get(0);
      Map<Integer, Double> ideal = new TreeMap<>();
      first
          .results()
          .keySet()
          .forEach(workers -> ideal.put(workers, (double) workers / first.minWorkers()));
      measured.add(line("ideal", "", 1, exactly(ideal)));
      plots.add(plot("Speed-up against workers", sweep, measured));
    }
    if (!projected.isEmpty()) {
      if (scalings.get(0).isPublished()) {
        projected.add(
            line(
                "published, on nine GPU nodes",
                "",
                0,
                exactly(Map.of(Scaling.PUBLISHED_WORKERS, Scaling.PUBLISHED_SPEED_UP))));
      }
      plots.add(plot("Projection by a cost model, not a measurement", sweep, projected));
    }
    return plots;
  }

  private static Plot plot(String title, SweepResults sweep, List<Plot.Line> lines) {
    List<String> ticks =
        lines.stream()
            .flatMap(line -> line.values().keySet().stream())
            .distinct()
            .sorted(Comparator.comparingInt(Integer::parseInt))
            .toList();
    return new Plot(
        title,
        new SweepPlots(sweep).subtitle(),
        Scaling.WORKERS,
        "times as fast",
        ticks,
        lines,
        true);
  }

  private static Plot.Line line(
      String name, String backend, int variant, Map<Integer, Estimate> values) {
    Map<String, Estimate> byTick = new HashMap<>();
    values.forEach((workers, value) -> byTick.put(workers.toString(), value));
    return new Plot.Line(name, Theme.colour(backend), variant, byTick);
  }

  private static Map<Integer, Estimate> exactly(Map<Integer, Double> values) {
    Map<Integer, Estimate> estimates = new HashMap<>();
    values.forEach((workers, value) -> estimates.put(workers, Estimate.of(List.of(value))));
    return estimates;
  }
}
