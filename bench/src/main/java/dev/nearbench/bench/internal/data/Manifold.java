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
    float[] latent = new float[toHidden.length];
    for (int i = 0; i < latent.length; i++) {
      latent[i] = (float) rows.nextGaussian();
    }
    float[] hidden = product(toHidden, latent);
    for (int unit = 0; unit < HIDDEN; unit++) {
      hidden[unit] = Math.max(hidden[unit], 0f);
    }
    float[] row = product(toRow, hidden);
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

  /** Adds the scaled columns in order, four to a pass. Their number is a multiple of four. */
  private static float[] product(float[][] columns, float[] factors) {
    float[] sum = new float[columns[0].length];
    for (int first = 0; first < columns.length; first += 4) {
      float[] a = columns[first];
      float[] b = columns[first + 1];
      float[] c = columns[first + 2];
      float[] d = columns[first + 3];
      float byA = factors[first];
      float byB = factors[first + 1];
      float byC = factors[first + 2];
      float byD = factors[first + 3];
      for (int i = 0; i < sum.length; i++) {
        sum[i] = sum[i] + byA * a[i] + byB * b[i] + byC * c[i] + byD * d[i];
      }
    }
    return sum;
  }
}
