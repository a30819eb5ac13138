package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;

/**
 * Filters L2 or the inner product by a matrix product of scaled and rounded vectors, under a proven
 * bound.
 */
final class ProductFilter implements Filter {
  /** Tensor cores are at least this many times as fast as the guess at the float32 rate. */
  private static final int TENSOR_SPEED_UP = 4;

  private final Gpu gpu;
  private final ProductTile tile;
  private final Program pack;
  private final Program limits;
  private final int dim;
  private final int paddedDim;
  private final float slack;
  private final Buffer frame;
  private final Buffer points;
  private final Buffer biases;

  /** Packs the data, in shuffled order, into buffers that {@code owner} holds. */
  ProductFilter(
      Gpu gpu, Buffers owner, DeviceRows data, Score score, int stride, ProductTile tile) {
    this.gpu = gpu;
    this.tile = tile;
    pack = KnnPrograms.pack(tile.half(), score);
    limits = KnnPrograms.limits(score);
    dim = data.dim();
    paddedDim = Sizes.roundUp(dim, tile.dimMultiple());
    slack = ProductBound.slack(dim);

    frame = owner.bytes((dim + 1L) * Float.BYTES);
    if (score.isDistance()) {
      gpu.launch(
          KnnPrograms.FRAME, "find_centre", dim, data.buffer(), data.count(), stride, dim, frame);
    } else {
      // Centring would change every product.
      gpu.fill(frame, dim, 0);
    }
    gpu.launch(KnnPrograms.FRAME, "find_scale", 1, data.buffer(), data.count(), stride, dim, frame);

    int rows = Sizes.roundUp(data.count(), ProductTile.ROW_MULTIPLE);
    points = owner.bytes(rows * rowBytes());
    biases = owner.bytes((long) rows * Float.BYTES);
    gpu.launch(
        pack,
        "pack_points",
        rows / KnnPrograms.PACK_ROWS,
        data.buffer(),
        data.count(),
        stride,
        dim,
        frame,
        slack,
        points,
        paddedDim,
        biases);
  }

  @Override
  public long bytesPerQuery() {
    return rowBytes() + 2 * Float.BYTES;
  }

  @Override
  public double pairOperations() {
    return Score.INNER_PRODUCT.operations(paddedDim) / (tile.half() ? TENSOR_SPEED_UP : 1);
  }

  @Override
  public Batch begin(Buffers scratch, DeviceRows queries, Candidates found, Buffer lists, int k) {
    int rows = Sizes.roundUp(found.rows(), ProductTile.ROW_MULTIPLE);
    Buffer packed = scratch.bytes(rows * rowBytes());
    Buffer terms = scratch.bytes(2L * rows * Float.BYTES);
    gpu.launch(
        pack,
        "pack_queries",
        rows / KnnPrograms.PACK_ROWS,
        queries.buffer(),
        found.first(),
        found.rows(),
        dim,
        frame,
        slack,
        packed,
        paddedDim,
        terms);
    ProductTile.Operands operands = new ProductTile.Operands(packed, points, biases, paddedDim);
    return new Batch() {
      @Override
      public void tighten(int rank) {
        gpu.launchOver(
            limits,
            "tighten_product",
            found.rows(),
            found.rows(),
            lists,
            found.first(),
            k,
            rank,
            found.counts(),
            found.capacity(),
            found.limits(),
            found.thresholds(),
            terms,
            frame,
            dim,
            slack);
      }

      @Override
      public void collect(int first, int end) {
        tile.filter(gpu, operands, first, end, found);
      }
    };
  }

  private long rowBytes() {
    return (long) paddedDim * (tile.half() ? Short.BYTES : Float.BYTES);
  }
}
