package dev.nearbench.gpu.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.bruteforce.BruteForceSearch;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.ScoreMatrix;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.gpu.internal.lists.PackedLists;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.Optional;
import java.util.stream.IntStream;

/** The exact search for each query's nearest centres, whose lists it probes. */
final class ListChooser {
  /** With fewer centres or queries, scoring every pair is quicker than the filter's passes. */
  private static final int MIN_FILTERED_CENTRES = 8192;

  private static final int MIN_FILTERED_QUERIES = 1024;

  private final Gpu gpu;
  private final DeviceRows centres;
  private final Metric metric;
  private final int pitch;
  private final Optional<DeviceSearch> filtered;

  ListChooser(Gpu gpu, Buffers owner, DeviceRows centres, Metric metric, ProductTile tile) {
    this.gpu = gpu;
    this.centres = centres;
    this.metric = metric;
    pitch = Sizes.roundUp(centres.count(), KnnPrograms.MAX_TILE);
    filtered =
        centres.count() >= MIN_FILTERED_CENTRES
            ? Optional.of(new BruteForceSearch(gpu, owner, centres, metric, tile))
            : Optional.empty();
  }

  long bytesPerQuery(int probes) {
    return (long) pitch * Float.BYTES + (long) probes * (Long.BYTES + Integer.BYTES);
  }

  /** Returns the numbers of each query's nearest centres, nearest first. */
  Buffer nearest(Buffers owner, PackedLists.Batch batch, int probes) {
    int pairs = batch.count() * probes;
    Buffer probed = owner.bytes((long) pairs * Integer.BYTES);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer keys;
      if (filtered.isPresent() && batch.count() >= MIN_FILTERED_QUERIES) {
        keys = scratch.bytes((long) pairs * Long.BYTES);
        DeviceRows queries =
            batch.first() == 0
                ? batch.queries().in(batch.queries().buffer(), batch.count())
                : batch
                    .queries()
                    .select(
                        gpu,
                        scratch,
                        IntStream.range(batch.first(), batch.first() + batch.count()).toArray());
        filtered.get().search(queries, probes, keys);
      } else {
        Buffer matrix = scratch.bytes((long) batch.count() * pitch * Float.BYTES);
        new ScoreMatrix(gpu, centres, metric)
            .fill(batch.queries(), batch.first(), batch.count(), matrix, pitch);
        TopK.Scores scores = new TopK.Scores(matrix, batch.count(), centres.count(), pitch, 0);
        if (probes <= TopK.MAX_COLUMNS) {
          TopK.smallestColumns(gpu, scores, probes, probed, 0);
          return probed;
        }
        keys = TopK.emptyLists(scratch, pairs);
        new TopK(gpu, keys, 0, probes).mergeScores(scores, 1);
      }
      gpu.launchEach(ListPrograms.PLAN, "ids_of_keys", pairs, keys, pairs, probed);
    }
    return probed;
  }
}
