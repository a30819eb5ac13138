package dev.nearbench.bench.internal.permutation;

import static dev.nearbench.bench.internal.permutation.PermutationParameters.CHUNK;
import static dev.nearbench.bench.internal.permutation.PermutationParameters.CPU_SHARE;
import static dev.nearbench.bench.internal.permutation.PermutationParameters.DEVICES;
import static dev.nearbench.bench.internal.permutation.PermutationParameters.OFF;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Hybrid;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Builds permutation indexes as the parameters say, with the further backends that they call for.
 */
public final class Builders implements AutoCloseable {
  private final Map<String, String> params;
  private final List<Backend> helpers = new ArrayList<>();

  public Builders(Map<String, String> params) {
    this.params = params;
  }

  /** Opens the further backends, once. */
  private void open() {
    if (!helpers.isEmpty()) {
      return;
    }
    List<String> names = new ArrayList<>();
    if (!DEVICES.in(params).equals(OFF)) {
      names.addAll(List.of(DEVICES.in(params).split("\\+")));
    }
    if (!CPU_SHARE.in(params).equals(OFF)) {
      names.add("cpu-parallel");
    }

    int threads =
        PermutationParameters.CPU_THREADS.givenIn(params).map(Integer::parseInt).orElse(0);
    names.forEach(
        name -> helpers.add(Backends.open(name, DeviceParameters.options(threads, params))));
  }

  /**
   * Hybrid construction reads {@code onHeap}, and the index takes {@code placed}, the same points.
   */
  public PermutationIndex build(Backend backend, Points onHeap, Points placed, Metric metric) {
    open();
    PermutationOptions options = PermutationParameters.options(params);
    return PermutationParameters.searching(
        helpers.isEmpty()
            ? backend.permutation(placed, metric, options)
            : backend.permutation(placed, hybrid(backend).permutations(onHeap, metric, options)),
        params);
  }

  private Hybrid hybrid(Backend leader) {
    if (leader.name().startsWith("cpu")) {
      throw new IllegalArgumentException(
          "hybrid construction needs --backend cuda or opencl, not " + leader.name());
    }
    Hybrid hybrid =
        Hybrid.of(Stream.concat(Stream.of(leader), helpers.stream()).toList())
            .withChunk(CHUNK.countIn(params));
    String share = CPU_SHARE.in(params);
    return share.matches("\\d+") ? hybrid.withCpuShare(Integer.parseInt(share) / 100.0) : hybrid;
  }

  @Override
  public void close() {
    helpers.forEach(Backend::close);
  }
}
