package dev.nearbench.internal.ivf;

import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.knn.DefaultEfforts;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What an inverted file keeps besides its points, and so what its file holds.
 *
 * @param centres in the space of the prepared points, before any rounding
 * @param lists the list of each of the first points. Any later one joins its nearest centre
 * @param defaultProbes what calibration has found so far, by k
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record IvfLayout(double[] centres, int[] lists, DefaultEfforts defaultProbes) {
  private static final String CENTRES = "centres";
  private static final String LISTS = "lists";
  private static final String PROBES = "probes";

  Map<String, int[]> toArrays() {
    ByteBuffer bytes =
        ByteBuffer.allocate(centres.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(centres);
    int[] words = new int[2 * centres.length];
    bytes.asIntBuffer().get(words);
    return Map.of(CENTRES, words, LISTS, lists, PROBES, defaultProbes.toArray());
  }

  /** Reads and checks the sections of a file. */
  public static IvfLayout from(IndexFile file) {
    int[] words = file.arrays().getOrDefault(CENTRES, new int[0]);
    int[] lists = file.arrays().getOrDefault(LISTS, new int[0]);
    int[] probes = file.arrays().getOrDefault(PROBES, new int[0]);
    int dim = new Float64Metric(file.metric(), file.rows().dim()).engineDim();
    int count = words.length / 2 / dim;
    double[] centres = new double[count * dim];
    Arrays.setAll(
        centres,
        at ->
            Double.longBitsToDouble(
                (long) words[2 * at + 1] << 32 | Integer.toUnsignedLong(words[2 * at])));
    if (words.length != 2 * centres.length
        || lists.length != file.rows().size()
        || !DoubleStream.of(centres).allMatch(Double::isFinite)
        || !IntStream.of(lists).allMatch(list -> list >= 0 && list < count)) {
      throw new IllegalArgumentException("its centres and lists do not fit its points");
    }
    return new IvfLayout(centres, lists, DefaultEfforts.from(probes));
  }
}
