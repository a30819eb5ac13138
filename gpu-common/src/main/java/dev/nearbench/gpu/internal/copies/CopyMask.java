package dev.nearbench.gpu.internal.copies;

import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** A filter's biases, changed for each k so that no copy which k rules out can pass. */
public final class CopyMask {
  private final Gpu gpu;
  private final CopyRanks byPosition;
  private final Buffer biases;
  private final int padded;
  private final float hiding;
  private final Buffer masked;
  private int maskedK;

  /**
   * Makes the mask, in buffers that {@code owner} holds.
   *
   * @param ids the id at each position
   * @param padded the number of the biases
   * @param hiding a bias that never passes the filter
   */
  public CopyMask(
      Gpu gpu,
      Buffers owner,
      CopyRanks copies,
      Buffer ids,
      Buffer biases,
      int padded,
      float hiding) {
    this.gpu = gpu;
    this.biases = biases;
    this.padded = padded;
    this.hiding = hiding;
    int count = copies.count();
    byPosition =
        new CopyRanks(owner.bytes((long) count * Integer.BYTES), count, copies.highestRank());
    RowMoves.gather(gpu, copies.ranks(), new RowMoves.Picked(ids, 0, count), 1, byPosition.ranks());
    masked = owner.bytes((long) padded * Float.BYTES);
  }

  /** Returns the biases for k neighbours, which last until the next call with another k. */
  public Buffer biasesFor(int k) {
    if (byPosition.highestRank() < k) {
      return biases;
    }
    if (k != maskedK) {
      gpu.launchEach(
          CopyRanks.PROGRAM,
          "hide_copies",
          padded,
          byPosition.ranks(),
          byPosition.count(),
          k,
          biases,
          padded,
          hiding,
          masked);
      maskedK = k;
    }
    return masked;
  }
}
