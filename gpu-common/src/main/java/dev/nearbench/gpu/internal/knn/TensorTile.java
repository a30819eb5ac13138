package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.Optional;

/**
 * The product filter in half precision on NVIDIA's tensor cores.
 *
 * @param queryTiles the tiles of queries that a group holds
 * @param stages the depth of its pipeline of copies
 * @param maxClusterSize the largest thread block cluster, whose groups share each fetch of the
 *     queries
 */
public record TensorTile(
    Program program, int queryTiles, int stages, int maxClusterSize, ListTile listTile)
    implements ProductTile {
  // The shape of a slice, as in knn/slices.h.
  private static final int TILE = 128;
  private static final int DEPTH = 32;
  private static final int SLICE_BYTES = TILE * DEPTH * Short.BYTES;

  /** What starting a group costs, in slices that it could have multiplied instead. */
  private static final int STARTUP_SLICES = 10;

  /**
   * Returns the tile on {@code mma.sync} for a compute capability, or none before Ampere.
   *
   * @param stages the depth of the pipeline, in stages, each of which takes 16 KB of local memory
   */
  public static Optional<TensorTile> mma(int capability, int stages) {
    return capability < 80
        ? Optional.empty()
        : Optional.of(
            new TensorTile(
                Program.of("knn/mma_filter.cl", 128).withResidentGroups(2),
                1,
                stages,
                1,
                new ListTile(stages, Optional.empty())));
  }

  /** Returns the kernel as it is launched in clusters of this size. */
  public Program program(int clusterSize) {
    return program
        .with("STAGES " + stages, "CLUSTER_SIZE " + clusterSize)
        .withDynamicLocalBytes(stages * (queryTiles + 1) * SLICE_BYTES);
  }

  @Override
  public Optional<Program> probe() {
    return Optional.of(Program.of("knn/mma_probe.cl", 256));
  }

  @Override
  public boolean half() {
    return true;
  }

  @Override
  public int dimMultiple() {
    return DEPTH;
  }

  @Override
  public int minDim() {
    return 3;
  }

  @Override
  public void filter(Gpu gpu, Operands operands, int first, int end, Candidates found) {
    int queryBlocks = Sizes.ceilDiv(found.rows(), (long) queryTiles * TILE);
    int slices = operands.paddedDim() / DEPTH;
    // Queries that cannot stay in the ring are fetched again for each tile, more than the L2 cache
    // can serve.
    int clusterSize = stages % slices == 0 ? 1 : maxClusterSize;
    int tiles = Sizes.ceilDiv(Sizes.ceilDiv(end, TILE) - first / TILE, clusterSize);
    int tilesPerGroup =
        chooseTilesPerGroup(
            tiles,
            slices,
            queryBlocks,
            gpu.info().computeUnits() * program.residentGroups() / clusterSize);
    gpu.launch(
        program(clusterSize),
        "filter",
        clusterSize * queryBlocks * Sizes.ceilDiv(tiles, tilesPerGroup),
        operands.queries(),
        found.rows(),
        operands.points(),
        operands.biases(),
        slices,
        first,
        end,
        tilesPerGroup,
        found.thresholds(),
        found.counts(),
        found.entries(),
        found.capacity());
  }

  /** Chooses the point tiles of a group so that the last wave of clusters is nearly full. */
  private static int chooseTilesPerGroup(
      int tiles, int slices, int queryBlocks, int residentClusters) {
    int best = tiles;
    long minCost = Long.MAX_VALUE;
    for (int runs = 1; runs <= Math.min(tiles, residentClusters); runs++) {
      int tilesPerGroup = Sizes.ceilDiv(tiles, runs);
      long cost =
          Sizes.ceilDiv((long) queryBlocks * runs, residentClusters)
              * ((long) tilesPerGroup * slices + STARTUP_SLICES);
      if (cost < minCost) {
        minCost = cost;
        best = tilesPerGroup;
      }
    }
    return best;
  }
}
