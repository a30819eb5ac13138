package dev.nearbench.bench.internal.knn;

import static dev.nearbench.bench.internal.knn.HybridParameters.CHUNK;
import static dev.nearbench.bench.internal.knn.HybridParameters.CPU_SHARE;
import static dev.nearbench.bench.internal.knn.HybridParameters.DEVICES;
import static dev.nearbench.bench.internal.knn.HybridParameters.OFF;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Hybrid;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.index.IndexType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds an index as its parameters say, with any further backends that they call for. */
public final class IndexBuilder implements AutoCloseable {
  private final IndexType type;
  private final Map<String, String> params;
  private final List<Backend> extraBackends = new ArrayList<>();

  public IndexBuilder(IndexType type, Map<String, String> params) {
    this.type = type;
    this.params = params;
  }

  /** Opens the further backends, once. */
  private void open() {
    if (!extraBackends.isEmpty()) {
      return;
    }
    List<String> names = new ArrayList<>();
    if (!DEVICES.in(params).equals(OFF)) {
      names.addAll(List.of(DEVICES.in(params).split("\\+")));
    }
    if (!CPU_SHARE.in(params).equals(OFF)) {
      names.add("cpu-parallel");
    }

    int threads = HybridParameters.CPU_THREADS.givenIn(params).map(Integer::parseInt).orElse(0);
    names.forEach(
        name -> extraBackends.add(Backends.open(name, DeviceParameters.options(threads, params))));
  }

  /**
   * Builds the index. {@code onHeap} and {@code placed} are the same points: hybrid construction
   * reads the first, and the index holds the second, which may be resident.
   */
  public KnnIndex build(Backend backend, Points onHeap, Points placed, Metric metric) {
    open();
    IndexType.Builder<KnnIndex> builder =
        extraBackends.isEmpty()
            ? type::build
            : type.hybridBuild().orElseThrow().on(hybrid(backend), onHeap);
    return type.withSearchParameters(builder.build(backend, placed, metric, params), params);
  }

  private Hybrid hybrid(Backend leader) {
    if (StandardBackend.of(leader).computesInJava()) {
      throw new IllegalArgumentException(
          "hybrid construction needs --backend cuda or opencl, not " + leader.name());
    }
    Hybrid hybrid =
        Hybrid.of(Stream.concat(Stream.of(leader), extraBackends.stream()).toList())
            .withChunk(CHUNK.countIn(params));
    String share = CPU_SHARE.in(params);
    return share.matches("\\d+") ? hybrid.withCpuShare(Integer.parseInt(share) / 100.0) : hybrid;
  }

  @Override
  public void close() {
    extraBackends.forEach(Backend::close);
  }
}
