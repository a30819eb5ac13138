package dev.nearbench.internal.permutation;

import dev.nearbench.Metric;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Seeds;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;

/** The options of a permutation index, fitted to its data, and the phases of its construction. */
public record PrefixPlan(
    int size, int pivots, int prefix, Metric metric, PermutationOptions options) {
  public static final String PIVOTS = "pivots";
  public static final String PREFIXES = "prefixes";
  public static final String INVERTED_FILE = "inverted-file";

  /** The two parts of {@link #PREFIXES}. */
  public static final String DISTANCES = "distances";

  public static final String SELECTION = "selection";

  private static final int SAMPLES_PER_PIVOT = 8;
  private static final int MIN_SAMPLE = 8192;

  public static PrefixPlan of(Points data, Metric metric, PermutationOptions options) {
    Checks.notEmpty(data.size());
    int size = data.size();
    int pivots = Math.min(size, options.pivots());
    int prefix = Math.min(pivots, options.prefix());
    if (Math.max((long) size * prefix, new Agreement(size, pivots, prefix).lists())
        >= Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          size
              + " prefixes of "
              + prefix
              + " among "
              + pivots
              + " pivots do not fit one index; shorten them, or split the data");
    }
    return new PrefixPlan(size, pivots, prefix, metric, options);
  }

  /** Returns the plan that a table was made by, if it is of this data's shape. */
  public static PrefixPlan of(Points data, PrefixTable table) {
    if (data.size() != table.size()) {
      throw new IllegalArgumentException(
          "the permutations are of " + table.size() + " objects, but the data has " + data.size());
    }
    return of(
        data,
        table.metric(),
        PermutationOptions.defaults()
            .withPivots(table.pivots().length)
            .withPrefix(table.prefixLength()));
  }

  /** Returns the plan for an engine that scores prepared rows in another metric. */
  public PrefixPlan withMetric(Metric engines) {
    return new PrefixPlan(size, pivots, prefix, engines, options);
  }

  public Agreement agreement() {
    return new Agreement(size, pivots, prefix);
  }

  /**
   * Returns the ids of the pivots.
   *
   * @param farthestFirst takes a sample's ids and returns the places in it of the farthest-first
   *     pivots: first 0, then each time the farthest from its nearest pivot, the earliest among
   *     equals
   */
  public int[] choosePivots(UnaryOperator<int[]> farthestFirst) {
    if (options.pivotChoice() == PermutationOptions.PivotChoice.RANDOM) {
      return sample(pivots);
    }
    int[] sample = sample(Math.min(size, Math.max(MIN_SAMPLE, SAMPLES_PER_PIVOT * pivots)));
    return Arrays.stream(farthestFirst.apply(sample)).map(place -> sample[place]).toArray();
  }

  /** The start of a Fisher-Yates shuffle, which stores only the places that it has changed. */
  private int[] sample(int count) {
    Random random = Seeds.random(options.seed(), 0, 0);
    Map<Integer, Integer> moved = new HashMap<>();
    int[] ids = new int[count];
    for (int i = 0; i < count; i++) {
      int place = i + random.nextInt(size - i);
      ids[i] = moved.getOrDefault(place, place);
      moved.put(place, moved.getOrDefault(i, i));
    }
    return ids;
  }
}
