package dev.nearbench.gpu.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.graph.Quantizer;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.HeapRows;
import java.util.List;
import java.util.Optional;

/**
 * A graph index on a device. One group walks the graph for each query, and another scores its last
 * beam exactly.
 */
final class GpuGraph implements GraphEngine {
  /** The bytes of one load, to which codes are padded. */
  private static final int CHUNK = 16;

  /** A scattered row takes about this many times as long as its arithmetic. */
  private static final int GATHER_COST = 32;

  /** A search expands about this many points more than its beam holds. */
  private static final int APPROACH = 32;

  private static final int FEW_QUERIES_PER_UNIT = 8;

  private final Gpu gpu;
  private final Buffers owned;
  private final DeviceRows points;
  private final Metric metric;
  private final Score score;
  private final int degree;
  private final int[] entries;
  private final int[] nextCopies;
  private final Buffer deviceEdges;
  private final Buffer deviceEntries;
  private final Buffer deviceCopies;
  private final GraphPrograms.Guide guide;
  private final int chunks;
  private final Buffer centre;
  private final float scale;
  private final Buffer codes;

  /**
   * Equal searches may share a launch. Arrays compare by identity, so those that hide points never
   * do.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Search(GpuGraph graph, int width, Optional<int[]> hidden) implements DeviceSearch {
    @Override
    public void search(DeviceRows queries, int k, Buffer lists) {
      graph.search(queries, width, hidden, k, lists);
    }
  }

  GpuGraph(
      Gpu gpu,
      Buffers owner,
      DeviceRows points,
      Metric metric,
      GraphLayout layout,
      Optional<Quantizer> quantizer,
      boolean dp4a) {
    this.gpu = gpu;
    this.points = points;
    this.metric = metric;
    owned = owner;
    score = Score.of(metric);
    degree = layout.degree();
    entries = layout.entries();
    nextCopies = layout.nextCopies();
    deviceEdges = owner.copyOf(layout.edges());
    deviceEntries = owner.copyOf(entries);
    deviceCopies = layout.hasCopies() ? owner.copyOf(nextCopies) : deviceEntries;
    chunks = Sizes.ceilDiv(points.dim(), CHUNK);
    scale = quantizer.map(Quantizer::scale).orElse(0f);
    if (quantizer.isPresent()) {
      guide = dp4a ? GraphPrograms.Guide.DP4A : GraphPrograms.Guide.CODES;
      centre =
          DeviceRows.of(gpu, owner, new HeapRows(quantizer.get().centre(), points.dim(), true))
              .buffer();
      codes = owner.bytes((long) points.count() * chunks * CHUNK);
      gpu.launchEach(
          GraphPrograms.encode(score),
          "encode_points",
          (long) points.count() * chunks * CHUNK / Integer.BYTES,
          points.buffer(),
          points.count(),
          points.dim(),
          chunks,
          centre,
          scale,
          codes);
    } else {
      guide = GraphPrograms.Guide.EXACT;
      centre = points.buffer();
      codes = points.buffer();
    }
  }

  @Override
  public KnnEngine searching(int width, int[] hidden) {
    return new GpuKnnEngine(
        gpu,
        owned,
        new ResidentRows(gpu, points),
        metric,
        new Search(this, width, Optional.of(hidden).filter(ids -> ids.length > 0)));
  }

  @Override
  public int degree() {
    return degree;
  }

  @Override
  public int[] edges() {
    return gpu.exclusively(() -> gpu.readInts(deviceEdges, points.count() * degree));
  }

  @Override
  public int[] entries() {
    return entries;
  }

  @Override
  public int nextCopy(int id) {
    return nextCopies.length > 0 ? nextCopies[id] : GraphLayout.NONE;
  }

  @Override
  public List<GraphLayout> layouts() {
    return List.of(new GraphLayout(degree, edges(), entries, nextCopies));
  }

  private void search(DeviceRows queries, int width, Optional<int[]> hidden, int k, Buffer lists) {
    long bytesEach = (long) chunks * CHUNK + (width + 1L) * Integer.BYTES;
    double offers = entries.length + (double) (width + APPROACH) * degree;
    boolean few = queries.count() <= FEW_QUERIES_PER_UNIT * gpu.info().computeUnits();
    Program rescore = GraphPrograms.rescore(score, few ? Program.SMALL_GROUP : Program.WARP);
    // Few queries leave the device idle, so each gets a thread for every point of a step.
    Program walk =
        gpu.fit(
            limit ->
                GraphPrograms.walk(
                    score,
                    guide,
                    width,
                    few && limit >= MAX_OFFERS ? MAX_OFFERS : Program.SMALL_GROUP));
    try (Buffers call = new Buffers(gpu)) {
      Buffer deviceHidden = hidden.map(call::copyOf).orElse(deviceEntries);
      gpu.inBatches(
          queries.count(),
          Sizes.clamp(gpu.scratchBytes() / 2 / bytesEach, 1, queries.count()),
          GATHER_COST * offers * score.operations(points.dim() + CHUNK),
          (first, count) -> {
            try (Buffers scratch = new Buffers(gpu)) {
              Buffer beams = scratch.bytes((long) count * width * Integer.BYTES);
              Buffer weights = scratch.bytes((long) count * Integer.BYTES);
              Buffer guides =
                  guide == GraphPrograms.Guide.EXACT
                      ? queries.buffer()
                      : encode(scratch, queries, first, count, weights);
              gpu.launch(
                  walk,
                  "walk",
                  count,
                  guides,
                  weights,
                  first,
                  codes,
                  points.dim(),
                  deviceEdges,
                  degree,
                  deviceEntries,
                  entries.length,
                  hidden.isPresent() ? HIDDEN : 0,
                  deviceHidden,
                  width,
                  GraphEngine.parents(width, degree),
                  beams);
              gpu.launch(
                  rescore,
                  "rescore",
                  count,
                  beams,
                  width,
                  queries.buffer(),
                  first,
                  points.buffer(),
                  points.dim(),
                  nextCopies.length > 0 ? 1 : 0,
                  deviceCopies,
                  k,
                  lists);
            }
          });
    }
  }

  /** Queues the encoding of some queries, and returns their codes. */
  private Buffer encode(Buffers owner, DeviceRows queries, int first, int count, Buffer weights) {
    Buffer encoded = owner.bytes((long) count * chunks * CHUNK);
    gpu.launch(
        GraphPrograms.encode(score),
        "encode_queries",
        count,
        queries.buffer(),
        first,
        points.dim(),
        chunks,
        centre,
        scale,
        encoded,
        weights);
    return encoded;
  }
}
