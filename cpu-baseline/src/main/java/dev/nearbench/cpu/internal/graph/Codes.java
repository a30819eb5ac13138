package dev.nearbench.cpu.internal.graph;

import dev.nearbench.cpu.internal.knn.Tiles;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.graph.Quantizer;
import dev.nearbench.internal.rows.RowSource;

/**
 * The codes of a {@link Quantizer}, two to a short: an even axis in the low byte, and the next in
 * the high. Shifts then widen them within their lanes, which is quicker than converting between
 * vectors.
 */
final class Codes {
  /** Rows are padded to the shorts of a line of the cache. */
  static final int LINE = 32;

  private final Quantizer quantizer;
  private final int pitch;
  private final short[] pairs;
  private final int[] squaredLengths;

  private Codes(Quantizer quantizer, int size) {
    this.quantizer = quantizer;
    pitch = Sizes.roundUp(Sizes.ceilDiv(quantizer.centre().length, 2), LINE);
    pairs = new short[Math.multiplyExact(size, pitch)];
    squaredLengths = new int[size];
  }

  static Codes of(Workers workers, Quantizer quantizer, RowSource rows) {
    Codes codes = new Codes(quantizer, rows.count());
    float[] values = rows.array();
    workers.forRanges(
        rows.count(),
        rows.dim(),
        (first, end) -> {
          byte[] code = new byte[2 * codes.pitch];
          for (int id = first; id < end; id++) {
            quantizer.encodePoint(values, id * rows.dim(), code);
            codes.store(id, code);
          }
        });
    return codes;
  }

  private void store(int id, byte[] code) {
    int squaredLength = 0;
    for (int i = 0; i < pitch; i++) {
      pairs[id * pitch + i] = (short) (code[2 * i + 1] << 8 | (code[2 * i] & 0xff));
      squaredLength += code[2 * i] * code[2 * i] + code[2 * i + 1] * code[2 * i + 1];
    }
    squaredLengths[id] = quantizer.distance() ? squaredLength : 0;
  }

  /** One thread's scorer. */
  final class Scorer implements RowScorer {
    private final boolean simd = Tiles.simd();
    private final byte[] code = new byte[2 * pitch];
    private final short[] evens = new short[pitch];
    private final short[] odds = new short[pitch];
    private int weight;

    @Override
    public void setQuery(float[] queries, int at) {
      weight = quantizer.encodeQuery(queries, at, code);
      for (int i = 0; i < pitch; i++) {
        evens[i] = code[2 * i];
        odds[i] = code[2 * i + 1];
      }
    }

    @Override
    public void score(int[] ids, int count, int[] scores) {
      // Java has no prefetch. Reading each line in a short loop lets the misses of the cache
      // overlap.
      for (int i = 0; i < count; i++) {
        int touched = 0;
        for (int at = ids[i] * pitch, end = at + pitch; at < end; at += LINE) {
          touched += pairs[at];
        }
        scores[i] = squaredLengths[ids[i]];
        scores[count] += touched + pairs[(ids[i] + 1) * pitch - 1];
      }
      for (int i = 0; i < count; i++) {
        int at = ids[i] * pitch;
        scores[i] -= weight * (simd ? VectorCodes.product(evens, odds, pairs, at) : product(at));
      }
    }

    private int product(int at) {
      int sum = 0;
      for (int i = 0; i < pitch; i++) {
        sum += evens[i] * (byte) pairs[at + i] + odds[i] * (pairs[at + i] >> 8);
      }
      return sum;
    }
  }
}
