package dev.nearbench.internal.peaks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses centres without being told how many. Two tests look at the points with the largest rho *
 * delta, and a point that passes either is a centre.
 *
 * <p>{@link #prominent} asks whether a valley parts a peak from every denser one. A bump on a
 * cluster has none, however far it is from the summit, and an outlier has no height.
 *
 * <p>{@link #plateau} finds many similar clusters that are so close, for this dc, that the kernel
 * fills in their valleys.
 *
 * <p>The choice depends only on dc, rho, delta and the saddles, so all backends share it. It takes
 * one pass over close pairs for each round of the first test, and sorts only the candidates.
 */
public final class AutomaticCentres {
  private static final int MAX_CANDIDATES = 1 << 14;

  /** Added to rho in its variance, since the square root understates the noise of a small count. */
  private static final double VARIANCE_OFFSET = 16;

  /**
   * In units of dc, the distance beyond which an empty valley is no more evidence. A shallow valley
   * earns only its share of this, since chance peaks on level ground can be any distance apart.
   */
  private static final double MAX_SEPARATION = 32;

  /** Scores below this are all noise, so a fall between two of them means nothing. */
  private static final double MIN_SCORE = 0.5;

  /** Scores above this are all beyond doubt, so a large cluster cannot dwarf a small one. */
  private static final double MAX_SCORE = 32;

  /**
   * A plateau falls by at most this factor over its lower half, and by at least this at its end.
   */
  private static final double PLATEAU_FALL = 2;

  /** The ratio of neighbouring products nears 1 as their rank grows. Before this, 2 is chance. */
  private static final int MIN_PLATEAU = 16;

  private static final int MIN_CLUSTER_SIZE = 3;

  private static final Comparator<Candidate> DENSEST_FIRST =
      Comparator.comparingDouble(Candidate::rho).reversed().thenComparingLong(Candidate::id);

  /** A point of the decision graph. */
  public record Candidate(long id, float rho, float delta) {
    double product() {
      return (double) rho * delta;
    }
  }

  /** What the rule needs from a decision graph. */
  public interface Graph {
    /**
     * Returns the points with the largest rho * delta, descending, the denser first among equals.
     */
    List<Candidate> largestProducts(int count);

    /**
     * Labels the points with their centres' places in this array, which is by falling density, and
     * runs {@link PairPass#saddle}. Returns each cluster's saddle: the largest mean rho of a close
     * pair with one point in it and one in an earlier cluster, or 0.
     */
    double[] saddles(long[] centres);
  }

  private AutomaticCentres() {}

  /** Returns the ids of the centres, ascending. The densest point is among them. */
  public static long[] choose(Graph graph, long size, float cutoff) {
    List<Candidate> largest = graph.largestProducts((int) Math.min(size, MAX_CANDIDATES));
    Candidate densest = largest.get(0);
    // A point with at most one neighbour is an outlier, unless no point has more than two.
    double outlierRho = densest.rho() > 2 ? 1 : 0;
    List<Candidate> candidates = largest.stream().filter(each -> each.rho() > outlierRho).toList();
    List<Candidate> peaks =
        Stream.concat(
                Stream.of(densest),
                candidates.stream().skip(1).filter(each -> each.delta() > cutoff))
            .sorted(DENSEST_FIRST)
            .toList();
    return Stream.concat(
            prominent(graph, peaks, cutoff).stream(), plateau(candidates, size, cutoff).stream())
        .mapToLong(Candidate::id)
        .distinct()
        .sorted()
        .toArray();
  }

  /**
   * Keeps the peaks whose scores come before the steepest fall, by ratio, and repeats until it
   * drops none. One round is not enough: a lower bump may lie between a peak and a denser one, and
   * hide their saddle until it is dropped.
   */
  private static List<Candidate> prominent(Graph graph, List<Candidate> all, float cutoff) {
    List<Candidate> peaks = all;
    double noise = MIN_SCORE;
    while (peaks.size() > 1) {
      double[] scores = scores(graph, peaks, cutoff);
      double level = belowSteepestFall(scores, noise);
      List<Candidate> kept = new ArrayList<>();
      for (int i = 0; i < scores.length; i++) {
        if (i == 0 || scores[i] > level) {
          kept.add(peaks.get(i));
        }
      }
      if (kept.size() == peaks.size()) {
        break;
      }
      peaks = kept;
      noise = level;
    }
    return peaks;
  }

  /**
   * Scores each peak by its prominence, the height above its saddle in standard errors of rho,
   * times its delta in units of dc.
   */
  private static double[] scores(Graph graph, List<Candidate> peaks, float cutoff) {
    double[] saddles = graph.saddles(peaks.stream().mapToLong(Candidate::id).toArray());
    // The densest point's own delta is the largest of all, and may be an outlier's.
    double firstDelta = peaks.stream().skip(1).mapToDouble(Candidate::delta).max().orElseThrow();
    return IntStream.range(0, saddles.length)
        .mapToDouble(
            i -> {
              double rho = peaks.get(i).rho();
              double height = Math.max(0, rho - roundUp(saddles[i]));
              double prominence = height / Math.sqrt(rho + VARIANCE_OFFSET);
              double separation = (i == 0 ? firstDelta : peaks.get(i).delta()) / cutoff;
              double maxSeparation = MAX_SEPARATION * height / rho;
              return Math.min(MAX_SCORE, prominence * Math.min(maxSeparation, separation));
            })
        .toArray();
  }

  /** A GPU gives a mean rounded up to a float, so every backend's is. */
  private static float roundUp(double mean) {
    float nearest = (float) mean;
    return nearest < mean ? Math.nextUp(nearest) : nearest;
  }

  /** Returns the lower end of the steepest fall on the way down through the scores to the noise. */
  private static double belowSteepestFall(double[] scores, double noise) {
    double[] ascending = Arrays.stream(scores).filter(score -> score > noise).sorted().toArray();
    double level = noise;
    double steepest = 1;
    for (int i = 0; i < ascending.length; i++) {
      double below = i == 0 ? noise : ascending[i - 1];
      if (ascending[i] / below > steepest) {
        steepest = ascending[i] / below;
        level = below;
      }
    }
    return level;
  }

  /**
   * Returns the longest run of leading candidates whose rho * delta levels off and then falls. A
   * short run counts only if all other candidates are copies of its points, at least dc apart.
   */
  private static List<Candidate> plateau(List<Candidate> candidates, long size, float cutoff) {
    int longest = (int) Math.min(candidates.size() - 1, size / MIN_CLUSTER_SIZE);
    for (int count = longest; count > 1; count--) {
      Candidate last = candidates.get(count - 1);
      Candidate next = candidates.get(count);
      boolean level = candidates.get(count / 2).product() <= PLATEAU_FALL * last.product();
      boolean falls =
          next.delta() == 0
              ? last.delta() >= cutoff
              : count >= MIN_PLATEAU && last.product() >= PLATEAU_FALL * next.product();
      if (level && falls) {
        return candidates.subList(0, count);
      }
    }
    return List.of();
  }
}
