package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;

/** Filters by the metric's own score, in register tiles over the data as it is. */
record DirectFilter(Gpu gpu, DeviceRows data, int stride, Metric metric) implements Filter {
  @Override
  public long bytesPerQuery() {
    return 0;
  }

  @Override
  public double pairOperations() {
    return Score.of(metric).operations(data.dim());
  }

  @Override
  public Batch begin(Buffers scratch, DeviceRows queries, Candidates found, Buffer lists, int k) {
    boolean narrow = data.dim() <= KnnPrograms.NARROW_DIM;
    Program tile =
        narrow
            ? KnnPrograms.narrowFilter(Score.of(metric), data.dim())
            : KnnPrograms.fit(gpu, programs -> programs.tileFilter(Score.of(metric)));
    Buffer unreadBiases = data.buffer();
    return new Batch() {
      @Override
      public void tighten(int rank) {
        gpu.launchOver(
            KnnPrograms.limits(Score.of(metric)),
            "tighten_direct",
            found.rows(),
            found.rows(),
            lists,
            found.first(),
            k,
            rank,
            found.counts(),
            found.capacity(),
            found.limits());
      }

      @Override
      public void collect(int first, int end) {
        gpu.launch(
            tile,
            "filter",
            narrow
                ? Sizes.ceilDiv(found.rows(), KnnPrograms.NARROW_QUERIES)
                    * Sizes.ceilDiv(end - first, KnnPrograms.NARROW_POINTS)
                : KnnPrograms.tiles(tile, found.rows(), end - first),
            queries.buffer(),
            found.first(),
            found.rows(),
            data.buffer(),
            data.count(),
            stride,
            unreadBiases,
            first,
            end,
            data.dim(),
            metric.p(),
            found.limits(),
            found.counts(),
            found.entries(),
            found.capacity());
      }
    };
  }
}
