package dev.nearbench.internal.knn;

import dev.nearbench.internal.Sizes;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Finds the least effort at which a search reaches a recall, by doubling and then bisection. Each
 * effort is measured once, however many targets are asked for.
 */
public final class EffortSearch {
  /** Bisection ends within one part in this many. */
  private static final int PRECISION = 32;

  /** Recall has levelled off once this factor of effort gains next to nothing. */
  private static final int PLATEAU_FACTOR = 4;

  private final IntFunction<Recall> measure;
  private final int start;
  private final int max;
  private final int minPlateau;
  private final NavigableMap<Integer, Recall> measured = new TreeMap<>();

  /**
   * Searches the efforts from 1 to {@code max}, beginning at {@code start}.
   *
   * @param minPlateau the effort below which a level recall says nothing. Most methods take an
   *     effort below k as k
   */
  public EffortSearch(IntFunction<Recall> measure, int start, int max, int minPlateau) {
    this.measure = measure;
    this.start = Sizes.clamp(start, 1, max);
    this.max = max;
    this.minPlateau = minPlateau;
  }

  /**
   * Returns the least effort that reaches a recall or, if none does, the one that comes nearest.
   */
  public int least(double target) {
    int high = start;
    while (!recallAt(high).reaches(target)) {
      if (high == max || hasLevelledOff(high, target)) {
        return mostAccurate();
      }
      high = (int) Math.min(max, 2L * high);
    }
    int low = high / 2;
    while (low > 0 && recallAt(low).reaches(target)) {
      high = low;
      low /= 2;
    }
    while (high - low > Math.max(1, high / PRECISION)) {
      int middle = (low + high) >>> 1;
      if (recallAt(middle).reaches(target)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  public Recall recallAt(int effort) {
    return measured.computeIfAbsent(effort, measure::apply);
  }

  private boolean hasLevelledOff(int effort, double target) {
    int earlier = effort / PLATEAU_FACTOR;
    if (earlier < Math.max(minPlateau, start)) {
      return false;
    }
    double recall = recallAt(effort).mean();
    double gain = recall - recallAt(earlier).mean();
    return gain < 0.1 * Math.min(recall, 1 - recall) && PLATEAU_FACTOR * gain < target - recall;
  }

  private int mostAccurate() {
    return Collections.min(
        measured.keySet(), Comparator.comparingDouble(effort -> -recallAt(effort).mean()));
  }
}
