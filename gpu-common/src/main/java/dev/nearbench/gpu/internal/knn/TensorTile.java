package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.Optional;

/**
 * The product filter in half precision on NVIDIA's tensor cores.
 *
 * @param queryTiles the tiles of queries that a group holds
 * @param stages the slices in its ring
 * @param largestGang the most groups that the kernel can give the same queries by one fetch
 */
public record TensorTile(Program program, int queryTiles, int stages, int largestGang)
    implements ProductTile {
  // The shape of a slice, as in knn/tensor.h.
  private static final int TILE = 128;
  private static final int DEPTH = 32;
  private static final int SLICE_BYTES = TILE * DEPTH * Short.BYTES;

  /** What starting a group costs, in slices that it could have multiplied instead. */
  private static final int STARTUP_SLICES = 10;

  /**
   * Returns the tile on {@code mma.sync} for a compute capability, or none before Ampere.
   *
   * @param stages the slices on their way, each of which takes 16 KB of local memory
   */
  public static Optional<TensorTile> mma(int capability, int stages) {
    return capability < 80
        ? Optional.empty()
        : Optional.of(
            new TensorTile(
                Program.of("knn/mma_filter.cl", 128).withResidentGroups(2), 1, stages, 1));
  }

  /** Returns the kernel as it is launched for a gang of groups. */
  public Program program(int gang) {
    return program
        .with("STAGES " + stages, "GANG " + gang)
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
  public int leastDim() {
    return 3;
  }

  @Override
  public void filter(Gpu gpu, Operands operands, int first, int end, Candidates found) {
    int queryBlocks = Sizes.ceilDiv(found.rows(), (long) queryTiles * TILE);
    int slices = operands.paddedDim() / DEPTH;
    // Queries that cannot stay in the ring are fetched again for each tile, more than the L2 cache
    // can serve.
    int gang = stages % slices == 0 ? 1 : largestGang;
    int tiles = Sizes.ceilDiv(Sizes.ceilDiv(end, TILE) - first / TILE, gang);
    int run =
        quickestRun(
            tiles,
            slices,
            queryBlocks,
            gpu.info().computeUnits() * program.residentGroups() / gang);
    gpu.launch(
        program(gang),
        "filter",
        gang * queryBlocks * Sizes.ceilDiv(tiles, run),
        operands.queries(),
        found.rows(),
        operands.points(),
        operands.biases(),
        slices,
        first,
        end,
        run,
        found.thresholds(),
        found.counts(),
        found.entries(),
        found.capacity());
  }

  /** Chooses the point tiles of a group so that the last wave of gangs is nearly full. */
  private static int quickestRun(int tiles, int slices, int queryBlocks, int gangsAtOnce) {
    int quickest = tiles;
    long leastCost = Long.MAX_VALUE;
    for (int runs = 1; runs <= Math.min(tiles, gangsAtOnce); runs++) {
      int run = Sizes.ceilDiv(tiles, runs);
      long cost =
          Sizes.ceilDiv((long) queryBlocks * runs, gangsAtOnce)
              * ((long) run * slices + STARTUP_SLICES);
      if (cost < leastCost) {
        leastCost = cost;
        quickest = run;
      }
    }
    return quickest;
  }
}
