package dev.nearbench.internal.knn;

import dev.nearbench.SearchOptions;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The effort at which an index searches for each k when it is given none. The indexed points stand
 * in for queries, so that no answer depends on the batch that came first.
 */
public final class DefaultEfforts {
  private final Map<Integer, Integer> byK = new ConcurrentHashMap<>();

  /** Reads what {@link #toArray} gave. */
  public static DefaultEfforts from(int[] pairs) {
    if (pairs.length % 2 != 0 || !IntStream.of(pairs).allMatch(value -> value > 0)) {
      throw new IllegalArgumentException("its calibrated efforts are not valid");
    }
    DefaultEfforts efforts = new DefaultEfforts();
    for (int at = 0; at < pairs.length; at += 2) {
      efforts.byK.put(pairs[at], pairs[at + 1]);
    }
    return efforts;
  }

  /**
   * Returns the effort for a k, which the first call calibrates.
   *
   * @param draw returns the points that stand in for queries
   * @param measure measures the index on them
   */
  public int of(int k, Supplier<HeldOutPoints> draw, Function<HeldOutPoints, Calibration> measure) {
    Integer known = byK.get(k);
    if (known != null) {
      return known;
    }
    HeldOutPoints sample = draw.get();
    SearchOptions options =
        sample.twins().length == 0
            ? Calibration.EXACT
            : measure.apply(sample).optionsFor(Calibration.DEFAULT_RECALL);
    // Threads that race find the same effort.
    return byK.computeIfAbsent(k, unused -> options.effort().orElseThrow());
  }

  /** Returns pairs of a k and its effort. */
  public int[] toArray() {
    return new TreeMap<>(byK)
        .entrySet().stream()
            .flatMapToInt(each -> IntStream.of(each.getKey(), each.getValue()))
            .toArray();
  }
}
