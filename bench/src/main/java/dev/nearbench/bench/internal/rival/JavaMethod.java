package dev.nearbench.bench.internal.rival;

import static java.util.Objects.requireNonNull;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.knn.HeapSize;
import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.reports.internal.model.Span;
import java.nio.IntBuffer;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A method in this JVM, which is called with Java arrays in both scopes. */
record JavaMethod(
    Builder builder, Metric metric, Map<String, String> buildParams, double maxRepeatedBuildMs)
    implements KnnMethod {
  /** Does as {@link KnnPlugin#build}. */
  @FunctionalInterface
  interface Builder {
    KnnPlugin.Index build(
        Backend backend, Points data, Metric metric, Map<String, String> parameters);
  }

  @Override
  public boolean hasResidentScope() {
    return false;
  }

  @Override
  public Index build(Backend backend, Points data, boolean resident, Stopwatch watch) {
    return new Built(
        watch.time(Span.BUILD, () -> builder.build(backend, data, metric, buildParams)));
  }

  private static final class Built implements Index {
    private KnnPlugin.@Nullable Index index;

    Built(KnnPlugin.Index index) {
      this.index = index;
    }

    @Override
    public Found search(Request request, boolean resident, Stopwatch watch) {
      KnnPlugin.Index view = requireNonNull(index).with(request.params());
      int k = request.k();
      IntBuffer ids = IntBuffer.allocate(request.queries().all().size() * k);
      for (Points batch : request.queries().batches()) {
        int[] found = watch.time(Span.QUERY, () -> view.search(batch, k));
        Expect.that(
            found.length == batch.size() * k,
            k + " ids for each query, not " + found.length + " in all");
        ids.put(found);
      }
      return new Ids(ids.array());
    }

    @Override
    public int maxEffort() {
      return requireNonNull(index).maxEffort();
    }

    @Override
    public void close() {
      requireNonNull(index).close();
      index = null;
    }

    @Override
    public OptionalLong closeAndMeasure() {
      OptionalLong stated = requireNonNull(index).bytes();
      if (stated.isEmpty()) {
        return HeapSize.freedBy(this::close);
      }
      close();
      return stated;
    }
  }
}
