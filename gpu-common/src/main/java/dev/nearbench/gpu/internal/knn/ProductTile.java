package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.Optional;

/**
 * The one step of the product filter that a device may replace: the matrix product and its test.
 */
public interface ProductTile {
  /** Packed operands have a multiple of this many rows. */
  int ROW_MULTIPLE = 256;

  /** Returns whether operands are half-precision tiles or float32 rows; see {@code knn/pack.h}. */
  boolean half();

  /** Returns what the dimension is padded to a multiple of; itself a multiple of 8. */
  int dimMultiple();

  default int paddedDim(int dim) {
    return Sizes.roundUp(dim, dimMultiple());
  }

  default long rowBytes(int dim) {
    return (long) paddedDim(dim) * (half() ? Short.BYTES : Float.BYTES);
  }

  /** Returns the lowest dimension in which this tile beats computing distances directly. */
  int minDim();

  /**
   * Lists, for each query, the positions from {@code first} to {@code end} where the bias plus the
   * product is below its threshold. Both are multiples of 8, unless {@code end} is the last.
   */
  void filter(Gpu gpu, Operands operands, int first, int end, Candidates found);

  /** Returns the same kind of product for scanning lists. */
  ListTile listTile();

  /** Returns the microbenchmark of the tensor cores, if it uses them. */
  default Optional<Program> probe() {
    return Optional.empty();
  }

  /** A batch of packed queries, and the packed points with their biases. */
  record Operands(Buffer queries, Buffer points, Buffer biases, int paddedDim) {}
}
