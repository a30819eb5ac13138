package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.SweepResults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One run's times on Spark against the number of workers, and a cost model that extrapolates them.
 *
 * @param results those with a time, by their number of workers
 */
public record Scaling(Run run, NavigableMap<Integer, CellResult> results) {
  public static final String WORKERS = "workers";
  public static final String BLOCKS = "blocks";

  /** The workers of the density-peaks paper's cluster. */
  public static final int PUBLISHED_WORKERS = 9;

  public static final double PUBLISHED_SPEED_UP = 7.55;

  /** What the model takes each worker's network link to carry in a millisecond: 10 Gbit/s. */
  private static final double LINK_BYTES = 1.25e6;

  /** Returns one for each run that scaled in a sweep. */
  public static List<Scaling> in(SweepResults sweep) {
    List<Scaling> all = new ArrayList<>();
    for (Run run : sweep.runs()) {
      NavigableMap<Integer, CellResult> results = new TreeMap<>();
      sweep.entries().stream()
          .filter(entry -> sweep.axis().equals(WORKERS) && entry.run().name().equals(run.name()))
          .filter(entry -> entry.result().measures().containsKey(CellResult.TASK_MS))
          .forEach(entry -> results.put(Integer.parseInt(sweep.tick(entry)), entry.result()));
      if (!results.isEmpty()) {
        all.add(new Scaling(run, results));
      }
    }
    return all;
  }

  public int minWorkers() {
    return results.firstKey();
  }

  public Method method() {
    return first().cell().method();
  }

  /** Returns the measured speed-ups over the fewest workers. */
  public Map<Integer, Estimate> measured() {
    Map<Integer, Estimate> speedUps = new TreeMap<>();
    results.forEach(
        (workers, result) ->
            speedUps.put(
                workers,
                workers == minWorkers()
                    ? new Estimate(1, 1, 1)
                    : time(first()).over(time(result))));
    return speedUps;
  }

  /** Returns the model's speed-ups, if it has one worker's measures to go by. */
  public Map<Integer, Double> projected() {
    Map<Integer, Double> speedUps = new TreeMap<>();
    Stream.concat(results.keySet().stream(), Stream.of(2, 4, PUBLISHED_WORKERS, 18, 36))
        .filter(workers -> minWorkers() == 1)
        .forEach(workers -> speedUps.put(workers, modelMs(1) / modelMs(workers)));
    return speedUps;
  }

  /** Returns whether this is the problem that the paper scaled. */
  public boolean isPublished() {
    return method().algorithm().endsWith("density-peaks");
  }

  public String inWords() {
    int maxWorkers = results.lastKey();
    String measured =
        maxWorkers
            + " workers are "
            + Formats.estimate(Objects.requireNonNull(measured().get(maxWorkers)))
            + " times as fast as "
            + minWorkers()
            + ".";
    Double onNine = projected().get(PUBLISHED_WORKERS);
    return onNine == null
        ? measured
        : measured
            + " A projection, not a measurement, gives "
            + Formats.number(onNine)
            + " times on nine"
            + (isPublished() ? ", where the paper reports " + PUBLISHED_SPEED_UP : "")
            + ". It assumes links of 10 Gbit/s, and rests on one worker's "
            + Formats.number(time(first()).median())
            + " ms, its tasks' "
            + Formats.number(measure(CellResult.TASK_MS))
            + " ms and "
            + Formats.number(measure(CellResult.SHUFFLE_BYTES) / 1e6)
            + " MB shuffled.";
  }

  /**
   * Models the time as a fixed part outside the tasks, plus the waves of tasks, plus each worker's
   * fetch of its share of the other workers' shuffle output.
   */
  private double modelMs(int workers) {
    double slots = measure(CellResult.TASK_SLOTS);
    double blocks = Double.parseDouble(Objects.requireNonNull(method().params().get(BLOCKS)));
    double perWave = measure(CellResult.TASK_MS) / blocks;
    double fixed = Math.max(0, time(first()).median() - perWave * Math.ceil(blocks / slots));
    double fetched = measure(CellResult.SHUFFLE_BYTES) * (workers - 1) / workers / workers;
    return fixed + perWave * Math.ceil(blocks / slots / workers) + fetched / LINK_BYTES;
  }

  private CellResult first() {
    return results.firstEntry().getValue();
  }

  private double measure(String name) {
    return Objects.requireNonNull(first().measures().get(name));
  }

  private static Estimate time(CellResult result) {
    return result.time(Span.WHOLE).orElseThrow();
  }
}
