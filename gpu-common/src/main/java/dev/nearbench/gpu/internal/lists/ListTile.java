package dev.nearbench.gpu.internal.lists;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import java.util.Optional;

/**
 * The kernels that scan packed lists on one kind of device; see {@code lists/summary.h}.
 *
 * @param stages the deepest pipeline of copies for {@code mma.sync}, or 0 for float32 with no
 *     tensor cores
 * @param wgmma the faster scan of one list that every query probes, where the device has it
 */
public record ListTile(int stages, Optional<Program> wgmma) {
  public static final ListTile PORTABLE = new ListTile(0, Optional.empty());

  /** With a greater k, the bounds of a scan rule out too little. */
  public static final int MAX_K = 1024;

  /** The positions of a tile, and the summaries of a block. */
  static final int TILE = 128;

  static final int STRANDS = 4;

  /** The queries of one group of {@link #wgmma}. */
  static final int WGMMA_QUERIES = 256;

  // The shape of a slice, as in knn/slices.h.
  static final int DEPTH = 32;
  private static final int SLICE_BYTES = TILE * DEPTH * Short.BYTES;

  /**
   * A ring of this many stages leaves room for a third group, which gains more than a further
   * stage.
   */
  private static final int SHORT_RING = 3;

  private static final int MAX_WGMMA_STAGES = 8;

  /** Larger blocks leave fewer summaries, but more neighbours then share a strand. */
  private static final int MAX_BLOCK_TILES = 4;

  /** The points of a mean list for each neighbour and each tile of a block. */
  private static final int POINTS_PER_BLOCK_TILE = 32;

  /** Returns the positions of a block of some tiles. */
  public static int blockSize(int blockTiles) {
    return blockTiles * TILE;
  }

  /** Returns the tiles of a block, for lists of a mean size. */
  public static int blockTiles(int meanSize, int k) {
    return Integer.highestOneBit(
        Sizes.clamp(meanSize / POINTS_PER_BLOCK_TILE / k, 1, MAX_BLOCK_TILES));
  }

  public boolean half() {
    return stages > 0;
  }

  int paddedDim(int dim) {
    return Sizes.roundUp(dim, half() ? DEPTH : 8);
  }

  long rowBytes(int dim) {
    return (long) paddedDim(dim) * (half() ? Short.BYTES : Float.BYTES);
  }

  /** Returns the most pairs of a task. */
  int taskPairs() {
    return half() ? TILE : 32;
  }

  /** Returns whether rows are too long for a task's queries to stay in local memory. */
  boolean rereadsQueries(int dim) {
    return half() && dim > stages * DEPTH;
  }

  public Program scan(int dim) {
    if (!half()) {
      return Program.of("lists/scan.cl", Program.SMALL_GROUP);
    }
    int ring = rereadsQueries(dim) ? Math.min(stages, SHORT_RING) : ring(stages, dim);
    return Program.of("lists/mma_scan.cl", TILE, "STAGES " + ring)
        .withResidentGroups(ring <= SHORT_RING ? 3 : 2)
        .withDynamicLocalBytes(ring * 2 * SLICE_BYTES);
  }

  public Optional<Program> denseScan(int dim) {
    int ring = ring(MAX_WGMMA_STAGES, dim);
    return wgmma.map(
        program ->
            program
                .with("STAGES " + ring, "CLUSTER_SIZE 1")
                .withDynamicLocalBytes(ring * 3 * SLICE_BYTES));
  }

  public Program pack(Score score) {
    return Program.of(
        "lists/pack.cl", Program.SMALL_GROUP, half() ? "HALF" : "SINGLE", score.define());
  }

  /**
   * A ring of a whole number of rows' slices keeps the queries, which are then copied only once.
   */
  private int ring(int maxStages, int dim) {
    int slices = Sizes.ceilDiv(dim, DEPTH);
    return slices > maxStages ? maxStages : maxStages / slices * slices;
  }
}
