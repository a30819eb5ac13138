package dev.nearbench.io.internal.read;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A point that is subtracted from every row before it is rounded to float32.
 *
 * @param at empty where nothing is subtracted
 */
public record Origin(List<Double> at) {
  public static final Origin NONE = new Origin(List.of());

  /** The share of the data's extent that rounding may move a coordinate by. */
  private static final double TOLERANCE = 1e-6;

  /** The least and the greatest value on each axis. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Extent(double[] lows, double[] highs) {}

  /**
   * Returns an origin with few digits near the middle of the data, or {@link #NONE} if the rounding
   * error is tolerable or an origin would not reduce it.
   */
  static Origin needed(Extent data, double rounding) {
    double[] lows = data.lows();
    double[] highs = data.highs();
    double extent =
        IntStream.range(0, lows.length)
            .mapToDouble(axis -> highs[axis] - lows[axis])
            .max()
            .orElseThrow();
    if (extent < 0 || rounding <= TOLERANCE * extent) {
      return NONE;
    }
    int decimals = extent > 0 ? 1 - (int) Math.floor(Math.log10(extent)) : Double.MAX_EXPONENT;
    List<Double> middle =
        IntStream.range(0, lows.length)
            .mapToObj(
                axis ->
                    BigDecimal.valueOf(lows[axis] / 2 + highs[axis] / 2)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .doubleValue())
            .toList();
    // The rounding of far queries is no reason to move data that lies around 0 already.
    return middle.stream().anyMatch(value -> Math.abs(value) > extent) ? new Origin(middle) : NONE;
  }

  /** Returns the coordinate to subtract on an axis. */
  public double on(int axis) {
    return axis < at.size() ? at.get(axis) : 0;
  }

  double[] forDim(int dim) {
    return IntStream.range(0, dim).mapToDouble(this::on).toArray();
  }

  @Override
  public String toString() {
    return at.stream()
        .limit(8)
        .map(value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(", ", "(", at.size() > 8 ? ", ..)" : ")"));
  }
}
