package dev.nearbench.cuda.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.Candidates;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.Optional;

/** The product filter in half precision on tensor cores. */
public enum TensorTile implements ProductTile {
  /** {@code mma.sync}, from Ampere on. Two groups share a multiprocessor. */
  MMA("knn/mma_filter.cu", 128, 2, 1, 4),

  /** {@code wgmma}, on Hopper. */
  WGMMA("knn/wgmma_filter.cu", 384, 1, 2, 8);

  // The shape of a slice, as in knn/tensor.cuh.
  private static final int TILE = 128;
  private static final int DEPTH = 32;

  /** What starting a group costs, in slices that it could have multiplied instead. */
  private static final int STARTUP_SLICES = 10;

  @SuppressWarnings("ImmutableEnumChecker") // Its list of defines is unmodifiable.
  private final Program program;

  private final int queryTiles;

  TensorTile(String file, int threads, int residentGroups, int queryTiles, int stages) {
    this.queryTiles = queryTiles;
    program =
        Program.of(file, threads, "STAGES " + stages, "TURN_SLICES " + stages / 2)
            .withResidentGroups(residentGroups)
            .withDynamicLocalBytes(stages * (queryTiles + 1) * TILE * DEPTH * Short.BYTES);
  }

  /** Returns the tile for a compute capability, or none for cards before Ampere. */
  public static Optional<ProductTile> forCapability(int capability) {
    return capability < 80 ? Optional.empty() : Optional.of(capability == 90 ? WGMMA : MMA);
  }

  public Program program() {
    return program;
  }

  @Override
  public Optional<Program> probe() {
    return Optional.of(Program.of("probe.cu", 256));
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
  public int leastDim() {
    return 3;
  }

  @Override
  public void filter(Gpu gpu, Operands operands, int first, int end, Candidates found) {
    int queryBlocks = Sizes.ceilDiv(found.rows(), (long) queryTiles * TILE);
    int slices = operands.paddedDim() / DEPTH;
    int endTile = Sizes.ceilDiv(end, TILE);
    int tiles = endTile - first / TILE;
    int run =
        quickestRun(
            tiles, slices, queryBlocks, gpu.info().computeUnits() * program.residentGroups());
    gpu.launch(
        program,
        "filter",
        queryBlocks * Sizes.ceilDiv(tiles, run),
        operands.queries(),
        found.rows(),
        operands.points(),
        operands.biases(),
        slices,
        first / TILE,
        endTile,
        run,
        found.thresholds(),
        found.counts(),
        found.entries(),
        found.capacity());
  }

  /** Chooses the point tiles of a group so that the last wave of groups is nearly full. */
  private static int quickestRun(int tiles, int slices, int queryBlocks, int groupsAtOnce) {
    int quickest = tiles;
    long leastCost = Long.MAX_VALUE;
    for (int runs = 1; runs <= Math.min(tiles, groupsAtOnce); runs++) {
      int run = Sizes.ceilDiv(tiles, runs);
      long cost =
          Sizes.ceilDiv((long) queryBlocks * runs, groupsAtOnce)
              * ((long) run * slices + STARTUP_SLICES);
      if (cost < leastCost) {
        leastCost = cost;
        quickest = run;
      }
    }
    return quickest;
  }
}
