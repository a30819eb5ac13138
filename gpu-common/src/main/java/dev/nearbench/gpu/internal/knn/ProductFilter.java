package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.copies.CopyMask;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import java.util.Optional;

/**
 * Filters L2 or the inner product by a matrix product of scaled and rounded vectors, under a proven
 * bound.
 *
 * @param frame the centre, and then the scale
 * @param points the packed data, in shuffled order
 * @param mask hides surplus copies, if the data has many
 */
record ProductFilter(
    Gpu gpu,
    ProductTile tile,
    Score score,
    int dim,
    Buffer frame,
    Buffer points,
    Buffer biases,
    Optional<CopyMask> mask)
    implements Filter {
  /** Tensor cores are at least this many times as fast as the guess at the float32 rate. */
  private static final int TENSOR_SPEED_UP = 4;

  /** Packs the data into buffers that {@code owner} holds. */
  static ProductFilter of(
      Gpu gpu, Buffers owner, DeviceRows data, Score score, int stride, ProductTile tile) {
    int dim = data.dim();
    Buffer frame = owner.bytes((dim + 1L) * Float.BYTES);
    if (score.isDistance()) {
      gpu.launch(
          KnnPrograms.FRAME, "find_centre", dim, data.buffer(), data.count(), stride, dim, frame);
    } else {
      // Centring would change every product.
      gpu.fill(frame, dim, 0);
    }
    gpu.launch(KnnPrograms.FRAME, "find_scale", 1, data.buffer(), data.count(), stride, dim, frame);
    int rows = Sizes.roundUp(data.count(), ProductTile.ROW_MULTIPLE);
    Buffer points = owner.bytes(rows * tile.rowBytes(dim));
    Buffer biases = owner.bytes((long) rows * Float.BYTES);
    gpu.launch(
        KnnPrograms.pack(tile.half(), score),
        "pack_points",
        rows / KnnPrograms.PACK_ROWS,
        data.buffer(),
        data.count(),
        stride,
        dim,
        frame,
        ProductBound.slack(dim),
        points,
        tile.paddedDim(dim),
        biases);
    return new ProductFilter(gpu, tile, score, dim, frame, points, biases, Optional.empty());
  }

  /** {@code ids} has the id at each shuffled position. */
  ProductFilter hiding(Buffers owner, CopyRanks copies, Buffer ids) {
    int padded = Sizes.roundUp(copies.count(), ProductTile.ROW_MULTIPLE);
    CopyMask hiding =
        new CopyMask(gpu, owner, copies, ids, biases, padded, Float.POSITIVE_INFINITY);
    return new ProductFilter(gpu, tile, score, dim, frame, points, biases, Optional.of(hiding));
  }

  @Override
  public long bytesPerQuery() {
    return tile.rowBytes(dim) + 2 * Float.BYTES;
  }

  @Override
  public double pairOperations() {
    return Score.INNER_PRODUCT.operations(tile.paddedDim(dim))
        / (tile.half() ? TENSOR_SPEED_UP : 1);
  }

  @Override
  public Batch begin(Buffers scratch, DeviceRows queries, Candidates found, Buffer lists, int k) {
    int rows = Sizes.roundUp(found.rows(), ProductTile.ROW_MULTIPLE);
    int paddedDim = tile.paddedDim(dim);
    float slack = ProductBound.slack(dim);
    Buffer packed = scratch.bytes(rows * tile.rowBytes(dim));
    Buffer terms = scratch.bytes(2L * rows * Float.BYTES);
    gpu.launch(
        KnnPrograms.pack(tile.half(), score),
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
    ProductTile.Operands operands =
        new ProductTile.Operands(
            packed, points, mask.map(each -> each.biasesFor(k)).orElse(biases), paddedDim);
    return new Batch() {
      @Override
      public void tighten(int rank) {
        gpu.launchOver(
            KnnPrograms.limits(score),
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
}
