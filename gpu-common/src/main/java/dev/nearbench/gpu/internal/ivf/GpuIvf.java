package dev.nearbench.gpu.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.kmeans.GpuPartitioner;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.lists.FetchedRows;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.lists.ListScan;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.lists.PackedLists;
import dev.nearbench.gpu.internal.lists.PointLists;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.ivf.IvfEngine;
import dev.nearbench.internal.ivf.ListSizes;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

/**
 * An inverted file on a device. A batch of queries goes through {@link PackedLists}, which reads
 * each list once. Queries too few to share a list stream their lists instead, with many groups to a
 * query.
 */
public final class GpuIvf implements IvfEngine {
  /** Up to this many queries gain less from sharing lists than the extra launches cost. */
  private static final int MAX_STREAMED_QUERIES = 8;

  /** One group merges the partial results of a streamed query, so they are kept this short. */
  private static final int MAX_PARTIAL_KEYS = 4096;

  /** A list of this many times the mean size may be one of copies, which k-means cannot split. */
  private static final int OVERSIZED_LIST = 16;

  /** Scoring scattered rows takes about this many times as long as scoring a tile. */
  private static final int STREAMING_COST = 4;

  private final Gpu gpu;
  private final Buffers owned;
  private final Metric metric;
  private final ListChooser chooser;
  private final PointLists lists;
  private final ListSizes sizes;
  private final Optional<PackedLists> packed;

  /** The rows, if the device has released its own once they were packed. */
  private final Optional<RowSource> onHost;

  /** Equal searches may share a launch. */
  private record Search(GpuIvf index, int probes) implements DeviceSearch {
    @Override
    public void search(DeviceRows queries, int k, Buffer lists) {
      index.search(queries, probes, k, lists);
    }
  }

  /**
   * Builds the lists, in buffers that {@code owner} holds.
   *
   * @param partitioner has the data on the device, and may be closed afterwards
   */
  public GpuIvf(
      Gpu gpu,
      Buffers owner,
      ProductTile tile,
      Metric metric,
      RowSource data,
      GpuPartitioner partitioner,
      IvfEngine.Lists layout) {
    this.gpu = gpu;
    this.metric = metric;
    owned = owner;
    DeviceRows centres =
        DeviceRows.of(gpu, owner, new HeapRows(layout.centres(), data.dim(), true));
    chooser = new ListChooser(gpu, owner, centres, metric, tile);
    int[] starts =
        layout
            .ofRows()
            .map(given -> partitioner.assignGiven(given, centres.count()))
            .orElseGet(() -> partitioner.assign(layout.centres()))
            .starts();
    boolean bounded = ProductBound.covers(metric, data.dim());
    onHost = Optional.of(data).filter(unused -> bounded && layout.rowsStayOnHost());
    DeviceRows rows =
        onHost.isPresent() ? partitioner.onDevice() : partitioner.onDevice().share(owner);
    DeviceEntries sorted = partitioner.sorted();
    Score score = Score.of(metric);
    Buffer ownStarts = owner.copyOf(starts);
    lists =
        new PointLists(
            rows,
            score,
            owner.hold(sorted.values().share()),
            ownStarts,
            layout.wholeStarts().map(owner::copyOf).orElse(ownStarts));
    sizes = new ListSizes(starts, layout.wholeStarts().orElse(starts));
    // Centring would change every product.
    PackedLists.Origins origins =
        score.isDistance()
            ? new PackedLists.Origins(centres.buffer(), 1)
            : new PackedLists.Origins(owner.words(rows.dim(), 0), 0);
    try (Buffers scratch = new Buffers(gpu)) {
      Optional<CopyRanks> copies =
          bounded && sizes.largest() / OVERSIZED_LIST > rows.count() / sizes.lists()
              ? CopyRanks.find(gpu, scratch, rows, Optional.of(partitioner.labelsOnDevice()))
              : Optional.empty();
      packed =
          bounded
              ? Optional.of(
                  new PackedLists(
                      gpu, owner, tile.listTile(), lists, sorted.keys(), origins, copies))
              : Optional.empty();
    }
  }

  @Override
  public KnnEngine probing(int probes) {
    return new GpuKnnEngine(
        gpu,
        owned,
        onHost.orElseGet(() -> new ResidentRows(gpu, lists.rows())),
        metric,
        new Search(this, probes));
  }

  @Override
  public int[] lists() {
    return sizes.listsOf(gpu.exclusively(() -> gpu.readInts(lists.ids(), lists.rows().count())));
  }

  private void search(DeviceRows queries, int wanted, int k, Buffer found) {
    int probes = sizes.maxProbes(wanted, k);
    long budget = gpu.scratchBytes() / 2;
    long probeBytes = chooser.bytesPerQuery(probes);
    if (onHost.isPresent()
        || (packed.isPresent() && queries.count() > MAX_STREAMED_QUERIES && k <= ListTile.MAX_K)) {
      PackedLists scanned = packed.orElseThrow();
      int blockTiles = ListTile.blockTiles(lists.rows().count() / sizes.lists(), k);
      int blocks = sizes.maxBlocks(wanted, k, ListTile.blockSize(blockTiles));
      long fitting = budget / (probeBytes + scanned.bytesPerQuery(probes, blocks));
      if (onHost.isPresent() || fitting > MAX_STREAMED_QUERIES) {
        gpu.inBatches(
            queries.count(),
            Sizes.clamp(fitting, 1, Integer.MAX_VALUE / 2 / (probes + blocks)),
            scanned.operationsPerQuery((long) blocks * ListTile.blockSize(blockTiles)),
            (first, count) -> {
              try (Buffers scratch = new Buffers(gpu)) {
                PackedLists.Batch batch = new PackedLists.Batch(queries, first, count, k, found);
                ListScan scan =
                    scanned.scan(
                        scratch,
                        batch,
                        chooser.nearest(scratch, batch, probes),
                        wanted,
                        sizes,
                        blockTiles);
                onHost.ifPresentOrElse(
                    rows -> new FetchedRows(gpu, rows, metric, scan).finish(), scan::finish);
              }
            });
        return;
      }
    }
    gpu.inBatches(
        queries.count(),
        Sizes.clamp(
            budget / (probeBytes + (long) MAX_PARTIAL_KEYS * Long.BYTES),
            1,
            Integer.MAX_VALUE / probes),
        STREAMING_COST * lists.score().operations(queries.dim()) * sizes.maxBlocks(wanted, k, 1),
        (first, count) -> stream(new PackedLists.Batch(queries, first, count, k, found), wanted));
  }

  private void stream(PackedLists.Batch batch, int wanted) {
    int k = batch.k();
    int probes = sizes.maxProbes(wanted, k);
    Program program = ListPrograms.stream(lists.score());
    int maxSplits =
        Sizes.clamp(gpu.residentGroups(program) / batch.count(), 1, MAX_PARTIAL_KEYS / k);
    int parts = Sizes.clamp(maxSplits / wanted, 1, Sizes.ceilDiv(sizes.largest(), Program.WARP));
    int splits = (int) Math.min(maxSplits, (long) wanted * parts);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer probed = chooser.nearest(scratch, batch, probes);
      Buffer partial =
          splits == 1
              ? batch.found()
              : scratch.bytes((long) batch.count() * splits * k * Long.BYTES);
      gpu.launch(
          program,
          "stream_lists",
          batch.count() * splits,
          probed,
          probes,
          wanted,
          lists.starts(),
          lists.wholeStarts(),
          batch.queries().buffer(),
          batch.first(),
          lists.rows().buffer(),
          lists.ids(),
          lists.rows().dim(),
          k,
          splits,
          parts,
          partial,
          splits == 1 ? batch.first() : 0);
      if (splits > 1) {
        Buffer merged = TopK.emptyLists(scratch, (long) batch.count() * k);
        new TopK(gpu, merged, 0, k)
            .mergeKeys(
                partial, batch.count(), splits * k, scratch.words(batch.count(), splits * k));
        RowMoves.copy(gpu, merged, 2L * batch.count() * k, batch.found(), 2L * batch.first() * k);
      }
    }
  }
}
