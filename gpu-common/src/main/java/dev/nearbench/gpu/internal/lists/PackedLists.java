package dev.nearbench.gpu.internal.lists;

import dev.nearbench.gpu.internal.copies.CopyMask;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.ivf.ListSizes;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.metric.Score;
import java.util.Optional;

/**
 * The points of some lists as the operand of a product, and the exact search of those lists through
 * it: a scan leaves lower bounds on the scores, and only the points that they cannot rule out are
 * scored. {@code lists/summary.h} defines the terms.
 */
public final class PackedLists {
  /** The words of a {@code Task}, of {@code PairTerms} and of a batch's totals. */
  private static final int TASK_WORDS = 5;

  private static final int TERM_WORDS = 4;
  private static final int TOTAL_WORDS = 3;

  /** A longer list is shared among groups. */
  private static final int TASK_TILES = 16;

  private static final int THREADS_PER_ROW = 8;

  /** As in {@code lists/summary.h}. */
  private static final float HUGE_BIAS = 0x1p120f;

  /** Tensor cores are at least this many times as fast as the guess at the float32 rate. */
  private static final int TENSOR_SPEED_UP = 4;

  /** Scoring scattered rows takes about this many times as long as scoring a tile. */
  private static final int RESCORING_COST = 4;

  private final Gpu gpu;
  private final ListTile tile;
  private final PointLists lists;
  private final Origins origins;
  private final int dim;
  private final Program pack;
  private final Program scan;
  private final Buffer scale;
  private final Buffer points;
  private final Buffer biases;
  private final Optional<CopyMask> mask;

  /**
   * What is subtracted from a list's points, and from the queries that probe it.
   *
   * @param step 1 if each list has a row of its own, and 0 if they share the first
   */
  public record Origins(Buffer rows, int step) {}

  /**
   * {@code count} queries from {@code first} on, whose k neighbours go to the same rows of {@code
   * found}.
   *
   * @param unanswered if given, it gets the queries whose bounds rule out so little that scoring
   *     every point in tiles would be quicker; its first word counts them
   */
  public record Batch(
      DeviceRows queries, int first, int count, int k, Buffer found, Optional<Buffer> unanswered) {
    /** Makes a batch that gives up on no query. */
    public Batch(DeviceRows queries, int first, int count, int k, Buffer found) {
      this(queries, first, count, k, found, Optional.empty());
    }
  }

  /** The lists that a batch probes, as {@code lists/probes.h} describes them. */
  public record Probes(
      Buffer lists,
      Buffer firstBlocks,
      int count,
      boolean shared,
      int blockTiles,
      int blockPitch) {}

  /**
   * A batch's pairs in the order of their lists, and its tasks. The device knows how many there
   * are.
   */
  private record Plan(Buffer pairs, int maxPairs, Buffer tasks, int maxTasks, Buffer totals) {}

  /**
   * Packs the points, in buffers that {@code owner} holds.
   *
   * @param listAt the list at each position; any buffer of that length will do for a shared origin
   * @param copies the copy ranks by id, if surplus copies are to be hidden
   */
  public PackedLists(
      Gpu gpu,
      Buffers owner,
      ListTile tile,
      PointLists lists,
      Buffer listAt,
      Origins origins,
      Optional<CopyRanks> copies) {
    this.gpu = gpu;
    this.tile = tile;
    this.lists = lists;
    this.origins = origins;
    DeviceRows rows = lists.rows();
    dim = rows.dim();
    pack = gpu.widened(tile.pack(lists.score()));
    scan = tile.scan(dim);
    int padded = Sizes.roundUp(rows.count(), ListTile.TILE);
    scale = owner.bytes(Float.BYTES);
    points = owner.bytes(padded * tile.rowBytes(dim));
    biases = owner.bytes((long) padded * Float.BYTES);
    mask =
        copies.map(
            ranks -> new CopyMask(gpu, owner, ranks, lists.ids(), biases, padded, HUGE_BIAS));
    gpu.launch(
        pack,
        "find_scale",
        1,
        rows.buffer(),
        lists.ids(),
        listAt,
        rows.count(),
        dim,
        origins.rows(),
        origins.step(),
        scale);
    gpu.launchOver(
        pack,
        "pack_points",
        (long) padded * THREADS_PER_ROW,
        rows.buffer(),
        lists.ids(),
        listAt,
        rows.count(),
        dim,
        origins.rows(),
        origins.step(),
        scale,
        ProductBound.slack(dim),
        points,
        tile.paddedDim(dim),
        biases);
  }

  /** Returns the scratch memory of a query with so many pairs and blocks. */
  public long bytesPerQuery(int pairs, int blocks) {
    return pairs * (tile.rowBytes(dim) + (TERM_WORDS + 3) * Integer.BYTES)
        + (long) blocks * ListTile.STRANDS * Long.BYTES;
  }

  /**
   * Estimates the float32 operations of a query that scans so many positions. Hard data has every
   * point scored, which a watchdog must allow for.
   */
  public double operationsPerQuery(long positions) {
    double each =
        gpu.hasWatchdog()
            ? RESCORING_COST * lists.score().operations(dim)
            : Score.INNER_PRODUCT.operations(dim) / (tile.half() ? TENSOR_SPEED_UP : 1);
    return each * positions;
  }

  /**
   * Queues the scan of each query's own lists.
   *
   * @param probed {@link ListSizes#maxProbes} lists for each query, nearest first
   */
  public ListScan scan(
      Buffers scratch, Batch batch, Buffer probed, int wanted, ListSizes sizes, int blockTiles) {
    int count = sizes.maxProbes(wanted, batch.k());
    int pitch = sizes.maxBlocks(wanted, batch.k(), ListTile.blockSize(blockTiles));
    Probes probes =
        new Probes(
            probed,
            scratch.bytes(batch.count() * (count + 1L) * Integer.BYTES),
            count,
            false,
            blockTiles,
            pitch);
    // Where every tile reads the queries again, short tasks let groups share them in the cache.
    int taskTiles = tile.rereadsQueries(dim) ? blockTiles : TASK_TILES;
    int taskSize = taskTiles * ListTile.TILE;
    // Each list may have one task of fewer pairs than a full one, for each run of its positions.
    long fullTasks =
        (long) batch.count() * sizes.maxBlocks(wanted, batch.k(), taskSize) / tile.taskPairs();
    Plan plan =
        allocatePlan(
            scratch,
            batch.count() * count,
            Math.toIntExact(fullTasks + sizes.blocksOfLargest(sizes.lists(), taskSize)));
    Buffer pairCounts = scratch.words(sizes.lists(), 0);
    gpu.launchOver(
        ListPrograms.PLAN,
        "count_pairs",
        batch.count(),
        probed,
        count,
        wanted,
        batch.k(),
        batch.count(),
        lists.starts(),
        lists.wholeStarts(),
        blockTiles,
        probes.firstBlocks(),
        pairCounts);
    gpu.launchOver(
        ListPrograms.PLAN,
        "plan_lists",
        sizes.lists(),
        lists.starts(),
        sizes.lists(),
        tile.taskPairs(),
        taskTiles,
        blockTiles,
        pairCounts,
        plan.totals(),
        plan.tasks());
    gpu.launchEach(
        ListPrograms.PLAN,
        "place_pairs",
        plan.maxPairs(),
        probed,
        probes.firstBlocks(),
        count,
        plan.maxPairs(),
        pairCounts,
        plan.pairs());
    return summarise(scratch, batch, probes, plan);
  }

  /** Searches the only list for every query. */
  public void searchOnlyList(Buffers scratch, Batch batch, Probes probes) {
    int size = lists.rows().count();
    int tasks =
        Sizes.ceilDiv(batch.count(), tile.taskPairs())
            * Sizes.ceilDiv(size, TASK_TILES * ListTile.TILE);
    Plan plan = allocatePlan(scratch, batch.count(), tasks);
    gpu.launchEach(
        ListPrograms.PLAN,
        "plan_one_list",
        Math.max(batch.count(), tasks),
        batch.count(),
        size,
        tasks,
        tile.taskPairs(),
        TASK_TILES,
        probes.blockTiles(),
        plan.pairs(),
        plan.totals(),
        plan.tasks());
    ListScan scanned = summarise(scratch, batch, probes, plan);
    if (batch.k() > 1) {
      scanned.finish();
      return;
    }
    Buffer unsettled = scratch.bytes((batch.count() + 1L) * Integer.BYTES);
    gpu.fill(unsettled, 1, 0);
    gpu.launchOver(
        ListPrograms.nearest(lists.score()),
        "pick_nearest",
        batch.count(),
        scanned.summaries(),
        probes.blockPitch(),
        probes.blockTiles(),
        batch.queries().buffer(),
        batch.first(),
        batch.count(),
        lists.rows().buffer(),
        lists.ids(),
        dim,
        batch.found(),
        unsettled);
    scanned.finish(gpu.readInt(unsettled), Optional.of(unsettled));
  }

  private static Plan allocatePlan(Buffers scratch, int maxPairs, int maxTasks) {
    return new Plan(
        scratch.bytes((long) maxPairs * Integer.BYTES),
        maxPairs,
        scratch.bytes((long) maxTasks * TASK_WORDS * Integer.BYTES),
        maxTasks,
        scratch.words(TOTAL_WORDS, 0));
  }

  /** Queues the packing of the pairs' queries and the scan. */
  private ListScan summarise(Buffers scratch, Batch batch, Probes probes, Plan plan) {
    int paddedDim = tile.paddedDim(dim);
    Buffer queries =
        scratch.bytes(Sizes.roundUp(plan.maxPairs(), ListTile.WGMMA_QUERIES) * tile.rowBytes(dim));
    Buffer terms = scratch.bytes((long) plan.maxPairs() * TERM_WORDS * Integer.BYTES);
    Buffer summaries =
        scratch.bytes((long) batch.count() * probes.blockPitch() * ListTile.STRANDS * Long.BYTES);
    ListScan scanned = new ListScan(gpu, lists, batch, probes, summaries);
    gpu.launchOver(
        pack,
        "pack_pairs",
        (long) plan.maxPairs() * THREADS_PER_ROW,
        scanned.withProbes(
            batch.queries().buffer(),
            batch.first(),
            dim,
            plan.pairs(),
            plan.totals(),
            origins.rows(),
            origins.step(),
            scale,
            ProductBound.slack(dim),
            queries,
            paddedDim,
            terms));
    Buffer shown = mask.map(each -> each.biasesFor(batch.k())).orElse(biases);
    Optional<Program> dense = probes.shared() ? tile.denseScan(dim) : Optional.empty();

    if (dense.isPresent()) {
      int size = lists.rows().count();
      int queryGroups = Sizes.ceilDiv(batch.count(), ListTile.WGMMA_QUERIES);
      // Few queries fill the device only if the list is cut into runs.
      int runBlocks =
          Sizes.ceilDiv(
              probes.blockPitch(), Sizes.ceilDiv(4L * gpu.info().computeUnits(), queryGroups));
      gpu.launch(
          dense.get(),
          "scan_all",
          queryGroups * Sizes.ceilDiv(probes.blockPitch(), runBlocks),
          queries,
          batch.count(),
          terms,
          points,
          shown,
          size,
          paddedDim / ListTile.DEPTH,
          runBlocks * probes.blockTiles(),
          probes.blockTiles(),
          summaries);
    } else {
      int resident =
          tile.half()
              ? scan.residentGroups() * gpu.info().computeUnits()
              : 8 * gpu.residentGroups(scan);
      gpu.launch(
          scan,
          "scan_lists",
          Math.min(plan.maxTasks(), resident),
          plan.tasks(),
          plan.totals(),
          queries,
          terms,
          points,
          shown,
          paddedDim,
          probes.blockTiles(),
          summaries);
    }
    return scanned;
  }
}
