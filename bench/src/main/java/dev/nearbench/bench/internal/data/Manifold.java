package dev.nearbench.bench.internal.data;

import java.util.Random;

/**
 * Makes the rows {@code B max(0, A z) + 0.02 e}: a random network of one hidden layer, with noise.
 * z and e are standard normal, and each entry of A and B has the variance 1 over the length of its
 * row.
 */
final class Manifold implements Generator.RowMaker {
  private static final int HIDDEN = 256;
  private static final double NOISE = 0.02;

  /** The columns of A and of B, so that a product is a sum of whole arrays. */
  private final float[][] toHidden;

  private final float[][] toRow;

  Manifold(Random random, int dim) {
    toHidden = columns(random, dim <= 256 ? 16 : 24, HIDDEN);
    toRow = columns(random, HIDDEN, dim);
  }

  @Override
  public void make(Random rows, float[] into, int at) {
    float[] hidden = new float[HIDDEN];
    for (float[] column : toHidden) {
      addScaled(hidden, (float) rows.nextGaussian(), column);
    }
    float[] row = new float[toRow[0].length];
    for (int unit = 0; unit < HIDDEN; unit++) {
      if (hidden[unit] > 0) {
        addScaled(row, hidden[unit], toRow[unit]);
      }
    }
    for (int j = 0; j < row.length; j++) {
      into[at + j] = (float) (row[j] + NOISE * rows.nextGaussian());
    }
  }

  private static float[][] columns(Random random, int count, int length) {
    float[][] columns = new float[count][length];
    for (float[] column : columns) {
      for (int i = 0; i < length; i++) {
        column[i] = (float) (random.nextGaussian() / Math.sqrt(count));
      }
    }
    return columns;
  }

  private static void addScaled(float[] sum, float factor, float[] column) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * column[i];
    }
  }
}
