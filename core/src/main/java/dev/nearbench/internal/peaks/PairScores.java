package dev.nearbench.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.PairDistances;

/** The scores of all pairs of the points, as the 2% rule needs them. */
public interface PairScores {
  /** Stands for distances that were given: as in L1, a score is the distance itself. */
  Metric GIVEN = Metric.L1;

  int size();

  /** Returns L2, where a score is a squared distance, or {@link #GIVEN}. */
  Metric metric();

  /** Returns the score of each pair, given as two consecutive ids. */
  float[] scores(int[] pairs);

  /** Returns the {@code 1 + BINS} counts of a histogram. */
  long[] histogram(PairPass pass);

  /** Does as {@link #scores}, for given distances. */
  static float[] lookUp(PairDistances distances, int[] pairs) {
    float[] scores = new float[pairs.length / 2];
    for (int i = 0; i < scores.length; i++) {
      scores[i] = distances.distance(pairs[2 * i], pairs[2 * i + 1]);
    }
    return scores;
  }

  /** Writes some whole rows of the matrix of given distances, {@code pitch} apart. */
  static void copyRows(PairDistances distances, int first, int count, float[] to, int pitch) {
    for (int row = 0; row < count; row++) {
      for (int column = 0; column < distances.size(); column++) {
        to[row * pitch + column] = distances.distance(first + row, column);
      }
    }
  }
}
