package dev.nearbench.internal.peaks;

import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.internal.range.Regions;
import java.io.Serializable;

/**
 * One pass over all ordered pairs, each point's pair with itself included, which reduces every
 * point's scores to a result. Scores are not negative, so they are given as float bits, which have
 * the same order.
 *
 * @param low the least score that a histogram has a bin for
 * @param limit the greatest score that matters
 * @param shift a histogram's bins are 2^shift scores wide
 * @param scale what makes {@code 2^-(scale * distance)^2} the Gaussian kernel
 * @param diameter that of the sphere, for {@link Step#ARC_GAUSSIAN}
 */
public record PairPass(Step step, int low, int limit, int shift, float scale, float diameter)
    implements Serializable {
  /** A histogram has the count of the scores below {@code low}, and then this many bins. */
  public static final int BINS = 1 << 12;

  /** The nearest denser point, at any distance. */
  public static final PairPass NEAREST =
      within(Step.NEAREST, Float.floatToIntBits(Float.MAX_VALUE), 0);

  /** Squared distances whose float roots are equal differ by less than this factor. */
  public static final float ROOT_TIES = 1 + 0x1p-21f;

  /** The Gaussian terms beyond a pass's limit add up to less than {@code exp(-TAIL_EXPONENT)}. */
  private static final int TAIL_EXPONENT = 17;

  /** What a pass finds. */
  public enum Step {
    /** The counts of all the scores, in bins. */
    HISTOGRAM,
    /** Rho by the cutoff kernel. */
    COUNT,
    /** Rho by the Gaussian kernel. */
    GAUSSIAN,
    /** The same for points on a sphere, by the arc over each chord. */
    ARC_GAUSSIAN,
    /** The nearest denser point, as a key of its distance and its density rank. */
    NEAREST,
    /** The greatest rho of a point in another cluster. */
    BORDER,
    /** The greatest rho of a point in a cluster with a lower number. */
    SADDLE
  }

  public static PairPass histogram(int low, int limit) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(limit - low);
    return new PairPass(
        Step.HISTOGRAM, low, limit, Math.max(0, bits - Integer.numberOfTrailingZeros(BINS)), 0, 0);
  }

  public static PairPass density(Density.Kernel kernel, float dc, Metric metric, int size) {
    if (kernel == Density.Kernel.CUTOFF) {
      return within(Step.COUNT, scoreOf(Math.nextDown(dc), metric), 0);
    }
    float reach = (float) (dc * Math.sqrt(Math.log(size) + TAIL_EXPONENT));
    float scale = (float) Math.min(Float.MAX_VALUE, 1 / Math.sqrt(Math.log(2)) / dc);
    return within(Step.GAUSSIAN, scoreOf(reach, metric), scale);
  }

  public static PairPass border(float dc, Metric metric) {
    return within(Step.BORDER, scoreOf(dc, metric), 0);
  }

  /** Reaches twice as far as a border, so that a chance gap between sparse points is no valley. */
  public static PairPass saddle(float dc, Metric metric) {
    return within(Step.SADDLE, scoreOf(Math.min(Float.MAX_VALUE, 2 * dc), metric), 0);
  }

  /** Returns whether this border or saddle pass counts a point of another cluster. */
  public boolean crosses(int ownCluster, int otherCluster) {
    return otherCluster < ownCluster || (step == Step.BORDER && otherCluster > ownCluster);
  }

  /** Returns this Gaussian pass for points on a sphere. */
  public PairPass onSphere(float sphereDiameter) {
    return new PairPass(Step.ARC_GAUSSIAN, low, limit, shift, scale, sphereDiameter);
  }

  private static PairPass within(Step step, int limit, float scale) {
    return new PairPass(step, 0, limit, 0, scale, 0);
  }

  private static int scoreOf(float distance, Metric metric) {
    return Float.floatToIntBits(Regions.balls(metric, distance).maxScore());
  }
}
