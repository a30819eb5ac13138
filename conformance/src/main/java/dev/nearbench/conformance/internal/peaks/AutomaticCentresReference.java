package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.conformance.internal.peaks.PeaksReference.Found;
import dev.nearbench.conformance.internal.support.Distances;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The rule for automatic centres as the manual states it, one pair at a time. */
record AutomaticCentresReference(Distances pairs, Found found) {
  /** Returns the centres, ascending, given the points with the largest rho * delta, descending. */
  int[] centres(int[] largest) {
    int densest = largest[0];
    int[] candidates =
        IntStream.of(largest).filter(id -> rho(id) > (rho(densest) > 2 ? 1 : 0)).toArray();
    int[] peaks =
        IntStream.concat(
                IntStream.of(densest),
                IntStream.of(candidates).filter(id -> delta(id) > found.cutoff()))
            .distinct()
            .toArray();
    int plateau =
        IntStream.range(2, candidates.length)
            .filter(count -> endsPlateau(candidates, count))
            .max()
            .orElse(0);
    return IntStream.concat(
            IntStream.of(prominent(peaks, 0.5)), IntStream.of(candidates).limit(plateau))
        .distinct()
        .sorted()
        .toArray();
  }

  private boolean endsPlateau(int[] candidates, int count) {
    int last = candidates[count - 1];
    int next = candidates[count];
    if (3 * count > pairs.points() || product(candidates[count / 2]) > 2 * product(last)) {
      return false;
    }
    return delta(next) > 0
        ? count >= 16 && 2 * product(next) <= product(last)
        : delta(last) >= found.cutoff();
  }

  /** The first peak is the densest point. */
  private int[] prominent(int[] peaks, double noise) {
    if (peaks.length == 1) {
      return peaks;
    }
    int[] centreOf = centreOfEach(peaks);
    double longest = IntStream.of(peaks).skip(1).mapToDouble(this::delta).max().orElseThrow();
    double[] scores =
        IntStream.of(peaks)
            .parallel()
            .mapToDouble(id -> score(id, id == peaks[0] ? longest : delta(id), centreOf))
            .toArray();
    double[] steps =
        DoubleStream.concat(DoubleStream.of(noise), DoubleStream.of(scores))
            .map(score -> Math.max(noise, score))
            .sorted()
            .toArray();
    int steepest = 0;
    for (int i = 1; i < peaks.length; i++) {
      if (steps[i + 1] / steps[i] > steps[steepest + 1] / steps[steepest]) {
        steepest = i;
      }
    }
    double level = steps[steepest];
    int[] kept =
        IntStream.range(0, peaks.length)
            .filter(i -> i == 0 || scores[i] > level)
            .map(i -> peaks[i])
            .toArray();
    return kept.length == peaks.length ? peaks : prominent(kept, level);
  }

  private int[] centreOfEach(int[] peaks) {
    Set<Integer> centres = IntStream.of(peaks).boxed().collect(Collectors.toSet());
    return IntStream.range(0, pairs.points())
        .map(
            id -> {
              int reached = id;
              while (!centres.contains(reached)) {
                reached = found.neighbours()[reached];
              }
              return reached;
            })
        .toArray();
  }

  private double score(int peak, double delta, int[] centreOf) {
    double saddle =
        IntStream.range(0, centreOf.length)
            .filter(id -> centreOf[id] == peak)
            .mapToDouble(id -> saddleAt(id, centreOf))
            .max()
            .orElseThrow();
    float rounded = (float) saddle >= saddle ? (float) saddle : Math.nextUp((float) saddle);
    double height = rho(peak) - rounded;
    double separation = Math.min(32 * height / rho(peak), delta / found.cutoff());
    return height <= 0 ? 0 : Math.min(32, height / Math.sqrt(rho(peak) + 16) * separation);
  }

  private double saddleAt(int id, int[] centreOf) {
    double highest = 0;
    for (int other = 0; other < centreOf.length; other++) {
      if (found.denser(centreOf[other], centreOf[id])
          && pairs.distance(id, other) <= 2 * found.cutoff()) {
        highest = Math.max(highest, (rho(id) + rho(other)) / 2);
      }
    }
    return highest;
  }

  private double rho(int id) {
    return found.rho()[id];
  }

  private double delta(int id) {
    return found.delta()[id];
  }

  private double product(int id) {
    return rho(id) * delta(id);
  }
}
