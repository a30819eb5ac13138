package dev.nearbench;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A distance between points. All but general Lp are defined to the bit, by float32 operations over
 * the coordinates in ascending order. For float64 points, and always for {@link #HAVERSINE} and
 * {@link #periodic}, the operations are in float64, with no fused multiply-add.
 */
public final class Metric {
  /** The correctly rounded root of {@code s = fma(a[j] - b[j], a[j] - b[j], s)}. */
  public static final Metric L2 = new Metric(Kind.L2, 2);

  /** The sum {@code s = s + abs(a[j] - b[j])}. */
  public static final Metric L1 = new Metric(Kind.L1, 1);

  /** The largest {@code abs(a[j] - b[j])}. */
  public static final Metric LINF = new Metric(Kind.LINF, Float.POSITIVE_INFINITY);

  /**
   * Half the squared L2 distance between vectors normalised in float64 and rounded to float32,
   * which is one minus their cosine. A zero vector is refused.
   */
  public static final Metric COSINE = new Metric(Kind.COSINE, 2);

  /**
   * The inner product {@code s = fma(a[j], b[j], s)}. The largest comes first, and is reported as
   * the distance. Only brute-force kNN serves it.
   */
  public static final Metric INNER_PRODUCT = new Metric(Kind.INNER_PRODUCT, 2);

  /**
   * The great-circle distance in metres, on a sphere of radius 6,371,008.8. A point is a latitude
   * from -90 to 90 and a longitude from -180 to 360, in degrees.
   */
  public static final Metric HAVERSINE = new Metric(Kind.HAVERSINE, 2);

  private static final String PERIODIC_PREFIX = "periodic:";
  private static final float MIN_P = 0.25f;

  /** The families of metrics. */
  public enum Kind {
    /** Euclidean. */
    L2,
    /** Manhattan. */
    L1,
    /** Chebyshev. */
    LINF,
    /** Minkowski, with any other exponent. */
    LP,
    /** One minus the cosine. */
    COSINE,
    /** The inner product, largest first. */
    INNER_PRODUCT,
    /** Along a great circle of the Earth. */
    HAVERSINE,
    /** Euclidean, in a box that wraps around. */
    PERIODIC
  }

  private final Kind kind;
  private final float p;

  private final double[] periods;

  private Metric(Kind kind, float p, double... periods) {
    this.kind = kind;
    this.p = p;
    this.periods = periods;
  }

  /**
   * Returns L2 in a periodic box, where each point is measured to the nearest image of the other.
   * Points outside the box are wrapped into it.
   *
   * @param lengths one length for all axes, or one for each; an infinite length is an axis that
   *     does not wrap
   */
  public static Metric periodic(double... lengths) {
    double[] own = lengths.clone();
    if (own.length == 0
        || !DoubleStream.of(own)
            .allMatch(
                length ->
                    (length > 1e-150 && length < 1e150) || length == Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "the period is "
              + Arrays.toString(own)
              + "; give a positive length for all axes, or one for each");
    }
    return new Metric(Kind.PERIODIC, 2, own);
  }

  /**
   * Returns the Minkowski metric with an exponent of at least 0.25, rounded to float32. Exponents
   * of 1, 2 and infinity give the exact metrics; others agree within {@link #tolerance}.
   */
  public static Metric lp(double p) {
    float exponent = (float) p;
    if (Float.isNaN(exponent) || exponent < MIN_P) {
      throw new IllegalArgumentException("p is " + p + "; use at least " + MIN_P);
    }
    return Stream.of(L1, L2, LINF)
        .filter(exact -> exact.p == exponent)
        .findFirst()
        .orElse(new Metric(Kind.LP, exponent));
  }

  /**
   * Reads {@code l2}, {@code l1}, {@code linf}, {@code cosine}, {@code ip}, {@code haversine},
   * {@code l} and an exponent, or a periodic box as {@code periodic:10} or {@code
   * periodic:10x20xinf}.
   */
  public static Metric parse(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.matches("l\\d+(\\.\\d+)?")) {
      return lp(Double.parseDouble(lower.substring(1)));
    }
    String length = "(inf|(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?)";
    if (lower.matches(PERIODIC_PREFIX + length + "(x" + length + ")*")) {
      return periodic(
          Stream.of(
                  lower
                      .substring(PERIODIC_PREFIX.length())
                      .replace("inf", "Infinity")
                      .split("x", -1))
              .mapToDouble(Double::parseDouble)
              .toArray());
    }
    return switch (lower) {
      case "haversine" -> HAVERSINE;
      case "linf" -> LINF;
      case "cosine" -> COSINE;
      case "ip" -> INNER_PRODUCT;
      default ->
          throw new IllegalArgumentException(
              "unknown metric '"
                  + name
                  + "'; use l2, l1, linf, cosine, ip, haversine, lP as in l3 or l0.5, or periodic:L");
    };
  }

  /** Returns the family. */
  public Kind kind() {
    return kind;
  }

  /**
   * Returns the lengths of a periodic box as they were given, in a new array; none for other
   * metrics.
   */
  public double[] periods() {
    return periods.clone();
  }

  /** Returns the exponent of an Lp metric, and 2 for the others. */
  public float p() {
    return p;
  }

  /**
   * Returns the relative error that a distance may have in this dimension: 0 except for general Lp,
   * where neighbours that close to each other may swap.
   */
  public double tolerance(int dim) {
    return kind == Kind.LP ? (2e-5 + dim * 0x1p-23) / Math.min(p, 1) : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metric that
        && kind == that.kind
        && p == that.p
        && Arrays.equals(periods, that.periods);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, p, Arrays.hashCode(periods));
  }

  /** Returns the name that {@link #parse} reads. */
  @Override
  public String toString() {
    return switch (kind) {
      case LP -> "l" + new BigDecimal(Float.toString(p)).stripTrailingZeros().toPlainString();
      case INNER_PRODUCT -> "ip";
      case PERIODIC ->
          DoubleStream.of(periods)
              .mapToObj(
                  length ->
                      Double.isInfinite(length)
                          ? "inf"
                          : BigDecimal.valueOf(length).stripTrailingZeros().toPlainString())
              .collect(Collectors.joining("x", PERIODIC_PREFIX, ""));
      case L2, L1, LINF, COSINE, HAVERSINE -> kind.name().toLowerCase(Locale.ROOT);
    };
  }
}
