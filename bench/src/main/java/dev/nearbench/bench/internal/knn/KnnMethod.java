package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.Stopwatch;
import java.util.Map;
import java.util.OptionalLong;

/** A way to find neighbours, ours or another's, as {@link KnnWorkload} drives it. */
public interface KnnMethod {
  /** Builds up to this many milliseconds would be mostly warm-up if they were timed only once. */
  double QUICK_BUILD_MS = 1000;

  /** Does all the work on the data, and times it as the phase {@code build}. */
  Index build(Backend backend, Points data, boolean resident, Stopwatch watch);

  /** See {@link Workload#maxRepeatedBuildMs}. */
  double maxRepeatedBuildMs();

  /** See {@link Workload#hasResidentScope}. */
  boolean hasResidentScope();

  /** Releases what it keeps between builds. */
  default void close() {}

  /** What {@link #build} makes. */
  interface Index {
    /** Searches for each batch in turn, and adds its time to the phase {@code query}. */
    Found search(Request request, boolean resident, Stopwatch watch);

    /** Returns the highest effort that may be tried. */
    default int maxEffort() {
      return Integer.MAX_VALUE;
    }

    /** Releases it. Afterwards it must hold on to no memory. */
    void close();

    /** Releases it, and returns the memory that it held. */
    OptionalLong closeAndMeasure();
  }

  /**
   * What to search for.
   *
   * @param params the search parameters
   */
  record Request(QueryBatches queries, int k, Map<String, String> params) {}

  /** What a search gave. */
  sealed interface Found {
    /** Returns k ids for each query in turn. */
    int[] ids();
  }

  /** Another's result: ids in any order, whose distances the harness computes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Ids(int[] ids) implements Found {}

  /**
   * One of our own results, whose order and distances are checked too.
   *
   * @param modelCheck compares it with a plain model of the algorithm
   */
  record Ranked(Neighbors neighbors, Runnable modelCheck) implements Found {
    @Override
    public int[] ids() {
      return neighbors.ids();
    }
  }
}
