package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.lists.PackedLists;
import dev.nearbench.gpu.internal.lists.PointLists;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import java.util.Optional;

/**
 * Brute force for few points and very many queries, as when points are assigned to centres. The
 * passes of {@link FilterSearch} would each go over all the queries. This makes one, with the
 * points as a single list of {@link PackedLists}.
 */
public record FewPointsSearch(Gpu gpu, DeviceRows data, Metric metric, ProductTile tile)
    implements PartialSearch {
  private static final int MAX_POINTS = 1 << 17;
  private static final int MIN_QUERIES = 2048;

  /**
   * In the lowest dimensions the bound is loose, so more points than this are filtered by exact
   * scores.
   */
  private static final int MAX_NARROW_POINTS = 4096;

  /** With fewer points than this for each neighbour, too many neighbours would share a strand. */
  private static final int MIN_POINTS_PER_NEIGHBOUR = 64;

  private static final int MAX_K = 16;
  private static final int MAX_BATCH = 1 << 20;
  private static final int MAX_BLOCK_TILES = 8;

  /** The points for each neighbour and each tile of a block that keep the strands many enough. */
  private static final int POINTS_PER_BLOCK_TILE = 512;

  public boolean suits(int queries, int k) {
    int size = data.count();
    return ProductBound.covers(metric, data.dim())
        && size <= (data.dim() > KnnPrograms.NARROW_DIM ? MAX_POINTS : MAX_NARROW_POINTS)
        && queries >= Math.max(MIN_QUERIES, 4 * size)
        && k <= Sizes.clamp(size / MIN_POINTS_PER_NEIGHBOUR, 1, MAX_K);
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists, Buffer unanswered) {
    try (Buffers owner = new Buffers(gpu)) {
      PackedLists packed = pack(owner);
      int blockTiles =
          Integer.highestOneBit(
              Sizes.clamp(data.count() / POINTS_PER_BLOCK_TILE / k, 1, MAX_BLOCK_TILES));
      int blocks = Sizes.ceilDiv(data.count(), ListTile.blockSize(blockTiles));
      PackedLists.Probes probes =
          new PackedLists.Probes(
              owner.words(1, 0), owner.copyOf(new int[] {0, blocks}), 1, true, blockTiles, blocks);
      int maxBatch =
          Sizes.clamp(gpu.scratchBytes() / 2 / packed.bytesPerQuery(1, blocks), 1, MAX_BATCH);
      gpu.inBatches(
          queries.count(),
          maxBatch,
          packed.operationsPerQuery(data.count()),
          (first, count) -> {
            try (Buffers scratch = new Buffers(gpu)) {
              packed.searchOnlyList(
                  scratch,
                  new PackedLists.Batch(queries, first, count, k, lists, Optional.of(unanswered)),
                  probes);
            }
          });
    }
  }

  private PackedLists pack(Buffers owner) {
    int size = data.count();
    int stride = PassPlan.shuffleStride(size);
    Score score = Score.of(metric);
    Buffer ids = owner.bytes((long) size * Integer.BYTES);
    gpu.launchEach(ListPrograms.PLAN, "shuffle_ids", size, size, stride, ids);
    Buffer centre = owner.words(data.dim(), 0);
    if (score.isDistance()) {
      gpu.launch(
          KnnPrograms.FRAME,
          "find_centre",
          data.dim(),
          data.buffer(),
          size,
          stride,
          data.dim(),
          centre);
    }
    return new PackedLists(
        gpu,
        owner,
        tile.listTile(),
        new PointLists(data, score, ids, owner.copyOf(new int[] {0, size})),
        ids,
        new PackedLists.Origins(centre, 0),
        Optional.empty());
  }
}
