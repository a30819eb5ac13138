package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Density-peaks clustering as Rodriguez and Laio's script defines it, one pair at a time and in
 * float64. Everything after rho is checked exactly, against the rho that the backend gave.
 */
public final class PeaksReference {
  private static final double TOLERANCE = 1e-5;

  /**
   * Automatic centres need all pairs. Above this n * n * dim, they are taken as they were found.
   */
  private static final double MAX_SADDLE_WORK = 4e9;

  private final int n;
  private final Distances pairs;

  /** The right dc, and the right rho of some points. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Densities(float cutoff, boolean exact, int[] ids, double[] rho)
      implements Serializable {}

  /** A backend's complete result. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Found(
      float cutoff, float[] rho, float[] delta, int[] neighbours, Clusters clusters) {
    public static Found of(DensityPeaks peaks, Clusters clusters) {
      return new Found(
          peaks.cutoff(), peaks.rho(), peaks.delta(), peaks.denserNeighbors(), clusters);
    }

    boolean denser(int one, int other) {
      return rho[one] > rho[other] || (rho[one] == rho[other] && one < other);
    }
  }

  public PeaksReference(Points data) {
    n = data.size();
    pairs = new Distances(data, data, Metric.L2);
  }

  /** Returns dc, and rho for up to {@code samples} points, evenly spread. */
  public Densities densities(Density density, int samples) {
    float dc = density.cutoff().orElseGet(this::twoPercent);
    boolean counting = density.kernel() == Density.Kernel.CUTOFF;
    int[] ids = Distances.evenlySpaced(n, samples).toArray();
    return new Densities(
        dc,
        counting,
        ids,
        IntStream.of(ids).parallel().mapToDouble(id -> rho(id, dc, counting)).toArray());
  }

  /**
   * Throws {@link WrongAnswerException} unless the result is right. What takes a pass over all the
   * points is checked for the sampled ones and the first centres, and the rest for every point.
   */
  public void check(Found found, Centres rule, Densities expected) {
    Expect.that(
        found.cutoff() == expected.cutoff(), "dc " + expected.cutoff() + ", not " + found.cutoff());
    Expect.that(found.rho().length == n && found.clusters().labels().length == n, n + " points");
    for (int i = 0; i < expected.ids().length; i++) {
      double rho = expected.rho()[i];
      float got = found.rho()[expected.ids()[i]];
      Expect.that(
          expected.exact()
              ? got == (float) rho
              : got >= 0 && Math.abs(got - rho) <= TOLERANCE * (1 + rho),
          "rho " + rho + " at point " + expected.ids()[i] + ", not " + got);
    }
    int[] centres = centres(found, rule);
    Expect.that(
        Arrays.equals(found.clusters().centres(), centres),
        "the centres "
            + Arrays.toString(centres)
            + ", not "
            + Arrays.toString(found.clusters().centres()));
    IntStream.concat(IntStream.of(expected.ids()), IntStream.of(centres).limit(16))
        .parallel()
        .forEach(id -> checkNearest(found, id));
    IntStream.range(0, n).parallel().forEach(id -> checkLink(found, centres, id));
    checkHalo(found, expected.ids());
  }

  /** Finds dc by a radix selection: on the upper 16 bits of the distances, and then the lower. */
  private float twoPercent() {
    long all = (long) n * (n - 1) / 2;
    long distinct = LongStream.of(countDigits(1, 16, 0)).sum();
    float dc = distanceAt(Math.max(1, Math.round(all / 50.0)), 0);
    return Math.max(dc, distanceAt(Math.max(1, Math.round(distinct / 100.0)), 1));
  }

  private float distanceAt(long position, int minBits) {
    long left = position;
    int found = 0;
    for (int shift : new int[] {16, 0}) {
      long[] counts = countDigits(minBits, shift, found);
      int digit = 0;
      while (left > counts[digit]) {
        left -= counts[digit++];
      }
      found = found << 16 | digit;
    }
    return Float.intBitsToFloat(found);
  }

  private long[] countDigits(int minBits, int shift, int upper) {
    return IntStream.range(0, n)
        .parallel()
        .collect(
            () -> new long[1 << 16],
            (counts, one) -> {
              for (int other = 0; other < one; other++) {
                int bits = Float.floatToIntBits(pairs.distance(one, other));
                if (bits >= minBits && bits >> shift >> 16 == upper) {
                  counts[bits >> shift & 0xffff]++;
                }
              }
            },
            (counts, more) -> Arrays.setAll(counts, digit -> counts[digit] + more[digit]));
  }

  private double rho(int id, float dc, boolean counting) {
    double sum = 0;
    for (int other = 0; other < n; other++) {
      double ratio = (double) pairs.distance(id, other) / dc;
      if (other != id) {
        sum += counting ? (ratio < 1 ? 1 : 0) : Math.exp(-ratio * ratio);
      }
    }
    return sum;
  }

  private int[] centres(Found found, Centres rule) {
    if (rule instanceof Centres.Above above) {
      return IntStream.range(0, n)
          .filter(id -> found.rho()[id] > above.minRho() && found.delta()[id] > above.minDelta())
          .toArray();
    }
    if (rule instanceof Centres.Count count) {
      return IntStream.of(largestProducts(found, count.clusters())).sorted().toArray();
    }
    return (double) n * n * pairs.dim() > MAX_SADDLE_WORK
        ? found.clusters().centres()
        : new AutomaticCentresReference(pairs, found)
            .centres(largestProducts(found, Math.min(n, 16_384)));
  }

  private int[] largestProducts(Found found, int count) {
    double[] products =
        IntStream.range(0, n)
            .mapToDouble(id -> (double) found.rho()[id] * found.delta()[id])
            .toArray();
    double[] ascending = products.clone();
    Arrays.parallelSort(ascending);

    return IntStream.range(0, n)
        .filter(id -> products[id] >= ascending[n - count])
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(id -> -products[id])
                .thenComparingDouble(id -> -found.rho()[id]))
        .limit(count)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private void checkNearest(Found found, int id) {
    int nearest = -1;
    float minDistance = Float.POSITIVE_INFINITY;
    for (int other = 0; other < n; other++) {
      float distance = pairs.distance(id, other);
      if (distance <= minDistance
          && found.denser(other, id)
          && (distance < minDistance || found.denser(other, nearest))) {
        nearest = other;
        minDistance = distance;
      }
    }
    Expect.that(
        found.neighbours()[id] == nearest,
        "point " + id + " to follow " + nearest + ", not " + found.neighbours()[id]);
  }

  private void checkLink(Found found, int[] centres, int id) {
    int followed = found.neighbours()[id];
    int centre = Arrays.binarySearch(centres, id);
    boolean linked =
        followed < 0
            ? centre >= 0 && found.delta()[id] == maxDelta(found, id)
            : found.denser(followed, id) && found.delta()[id] == pairs.distance(id, followed);
    if (!linked
        || found.clusters().label(id)
            != (centre >= 0 ? centre : found.clusters().label(followed))) {
      throw new WrongAnswerException(
          "point "
              + id
              + " has delta "
              + found.delta()[id]
              + " and cluster "
              + found.clusters().label(id)
              + ", which do not follow from its denser neighbour "
              + followed);
    }
  }

  private double maxDelta(Found found, int excluded) {
    return IntStream.range(0, n)
        .filter(id -> id != excluded)
        .mapToDouble(id -> found.delta()[id])
        .max()
        .orElse(0);
  }

  /** A sample gives only a lower bound on each border. The halo must still be the least dense. */
  private void checkHalo(Found found, int[] sample) {
    Clusters clusters = found.clusters();
    double[] seen = IntStream.of(sample).parallel().mapToDouble(id -> border(found, id)).toArray();
    double[] borders = new double[clusters.count()];
    for (int i = 0; i < sample.length; i++) {
      borders[clusters.label(sample[i])] = Math.max(borders[clusters.label(sample[i])], seen[i]);
    }
    for (int id = 0; id < n && sample.length < n && clusters.count() > 1; id++) {
      if (clusters.isHalo(id)) {
        borders[clusters.label(id)] =
            Math.max(borders[clusters.label(id)], Math.nextUp((double) found.rho()[id]));
      }
    }
    for (int id = 0; id < n; id++) {
      if (clusters.isHalo(id) != (found.rho()[id] < borders[clusters.label(id)])) {
        throw new WrongAnswerException(
            "point "
                + id
                + (clusters.isHalo(id) ? " is" : " is not")
                + " halo, with rho "
                + found.rho()[id]
                + " against a border of "
                + borders[clusters.label(id)]);
      }
    }
  }

  private double border(Found found, int id) {
    double maxMean = 0;
    for (int other = 0; other < n; other++) {
      if (found.clusters().label(other) != found.clusters().label(id)
          && pairs.distance(id, other) <= found.cutoff()) {
        maxMean = Math.max(maxMean, ((double) found.rho()[id] + found.rho()[other]) / 2);
      }
    }
    return maxMean;
  }
}
