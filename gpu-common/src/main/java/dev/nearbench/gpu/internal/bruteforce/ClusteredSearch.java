package dev.nearbench.gpu.internal.bruteforce;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.kmeans.GpuPartitioner;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.PartialSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.ScoreMatrix;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.lists.PackedLists;
import dev.nearbench.gpu.internal.lists.PointLists;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.ivf.ListSizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;

/**
 * Exact search in L2 for data whose distances are too small, beside its extent, for a product about
 * one centre to resolve. Each point joins the list of the nearest of some sampled points, and is
 * packed as its residual from that. A query scans the lists that the triangle inequality does not
 * rule out.
 */
final class ClusteredSearch implements PartialSearch {
  /** A cluster that floods the filter has several times this many points, so it gets a centre. */
  private static final int MEAN_LIST_SIZE = 2048;

  private static final int MAX_LISTS = 1024;

  private final Gpu gpu;
  private final DeviceRows centres;
  private final Buffer starts;
  private final Buffer radii;

  /** The last list is empty. A query that needs few lists names it for its other probes. */
  private final ListSizes sizes;

  private final PackedLists packed;

  /** Builds the lists, in buffers that {@code owner} holds. */
  ClusteredSearch(
      Gpu gpu, Buffers owner, DeviceRows data, ProductTile tile, Optional<CopyRanks> copies) {
    this.gpu = gpu;
    int size = data.count();
    int lists = Math.min(MAX_LISTS, size / MEAN_LIST_SIZE);
    RowSource sample = new ResidentRows(gpu, data).select(Seeds.sample(0, 1, size, lists));
    centres = DeviceRows.of(gpu, owner, sample);
    try (Buffers scratch = new Buffers(gpu)) {
      // No product resolves this data yet, so the assignment scores every pair.
      GpuPartitioner partitioner =
          new GpuPartitioner(
              gpu,
              scratch,
              data,
              Metric.L2,
              (unused, rows) -> MergeSearch.withoutPhases(gpu, rows, Metric.L2));
      int[] bounds = Arrays.copyOf(partitioner.assign(sample.array()).starts(), lists + 2);
      bounds[lists + 1] = size;
      sizes = new ListSizes(bounds);
      starts = owner.copyOf(bounds);
      radii = owner.words(lists, -1);
      gpu.launchEach(ListPrograms.TRIANGLE, "measure_lists", size, partitioner.keys(), size, radii);
      DeviceEntries sorted = partitioner.sorted();
      packed =
          new PackedLists(
              gpu,
              owner,
              tile.listTile(),
              new PointLists(data, Score.L2, owner.hold(sorted.values().share()), starts),
              sorted.keys(),
              new PackedLists.Origins(centres.buffer(), 1),
              copies);
    }
  }

  /** Returns roughly the device memory that building takes. */
  static long buildBytes(DeviceRows data, ProductTile tile) {
    return data.count() * (tile.rowBytes(data.dim()) + 10 * Integer.BYTES);
  }

  /** Returns whether the scratch budget holds a query that needs every list. */
  boolean suits(int k) {
    return k <= ListTile.MAX_K && bytesPerQuery(sizes.lists(), k) <= gpu.scratchBytes() / 2;
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists, Buffer unanswered) {
    int pitch = Sizes.roundUp(centres.count(), KnnPrograms.MAX_TILE);
    int maxRows = Sizes.clamp(gpu.scratchBytes() / 8 / pitch / Float.BYTES, 1, queries.count());
    for (int first = 0, rows; first < queries.count(); first += rows) {
      rows = Math.min(maxRows, queries.count() - first);
      try (Buffer matrix = gpu.allocate((long) rows * pitch * Float.BYTES)) {
        new ScoreMatrix(gpu, centres, Metric.L2).fill(queries, first, rows, matrix, pitch);
        scan(
            new PackedLists.Batch(queries, first, rows, k, lists, Optional.of(unanswered)),
            matrix,
            pitch);
      }
    }
  }

  /** Scans for queries whose scores against the centres are in a matrix. */
  private void scan(PackedLists.Batch all, Buffer matrix, int pitch) {
    int k = all.k();
    try (Buffers counting = new Buffers(gpu)) {
      // With room for no probes, this first run only finds the most that any query needs.
      Buffer most = counting.words(1, -1);
      choose(new TopK.Scores(matrix, all.count(), centres.count(), pitch, 0), 0, k, 0, most, most);
      int probes = sizes.maxProbes(~gpu.readInt(most), k);
      int blockTiles = ListTile.blockTiles(MEAN_LIST_SIZE, k);
      int blockSize = ListTile.blockSize(blockTiles);
      int blocks = sizes.maxBlocks(probes, k, blockSize);
      gpu.inBatches(
          all.count(),
          Sizes.clamp(
              gpu.scratchBytes() / 2 / bytesPerQuery(probes, k),
              1,
              Integer.MAX_VALUE / 2 / (probes + blocks)),
          packed.operationsPerQuery((long) blocks * blockSize),
          (first, count) -> {
            try (Buffers scratch = new Buffers(gpu)) {
              Buffer probed = scratch.bytes((long) count * probes * Integer.BYTES);
              choose(
                  new TopK.Scores(matrix, count, centres.count(), pitch, 0),
                  first,
                  k,
                  probes,
                  probed,
                  most);
              PackedLists.Batch batch =
                  new PackedLists.Batch(
                      all.queries(), all.first() + first, count, k, all.found(), all.unanswered());
              packed.scan(scratch, batch, probed, probes, sizes, blockTiles).finish();
            }
          });
    }
  }

  private void choose(
      TopK.Scores scores, int firstRow, int k, int probes, Buffer probed, Buffer most) {
    gpu.launch(
        ListPrograms.TRIANGLE,
        "choose_lists",
        scores.rows(),
        scores.matrix(),
        scores.pitch(),
        firstRow,
        starts,
        radii,
        scores.columns(),
        k,
        ProductBound.slack(centres.dim()),
        probes,
        probed,
        most);
  }

  private long bytesPerQuery(int probes, int k) {
    int blockSize = ListTile.blockSize(ListTile.blockTiles(MEAN_LIST_SIZE, k));
    return (long) probes * Integer.BYTES
        + packed.bytesPerQuery(probes, sizes.maxBlocks(probes, k, blockSize));
  }
}
