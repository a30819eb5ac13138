package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Workers;
import dev.nearbench.reports.internal.model.RunInfo;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ImmutableGraphIndex;
import io.github.jbellis.jvector.graph.ListRandomAccessVectorValues;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.similarity.BuildScoreProvider;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.util.Bits;
import io.github.jbellis.jvector.vector.VectorSimilarityFunction;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JVector's graph over whole vectors in memory, with one reused searcher for each thread. */
final class JVectorGraph implements JavaLibrary {
  /** JVector's usual values for the overflow of a node's degree, and for Vamana's alpha. */
  private static final float OVERFLOW = 1.2f;

  private static final float ALPHA = 1.2f;

  private static final int FIRST_SIMD_JDK = 20;

  /** It would warn that it has no SIMD, which the report says. */
  private static final Logger LOG = Logger.getLogger("io.github.jbellis.jvector");

  JVectorGraph() {
    LOG.setLevel(Level.SEVERE);
  }

  @Override
  public RunInfo.Library version() {
    String jar = GraphSearcher.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return new RunInfo.Library(
        "JVector " + jar.replaceFirst(".*jvector-(.*)\\.jar", "$1"),
        Runtime.version().feature() < FIRST_SIMD_JDK);
  }

  @Override
  public KnnPlugin.Index build(
      Backend backend, Points data, Metric metric, Map<String, String> parameters) {
    int threads = backend.device().computeUnits();
    RandomAccessVectorValues vectors =
        new ListRandomAccessVectorValues(
            IntStream.range(0, data.size())
                .<VectorFloat<?>>mapToObj(row -> vector(data, row, metric))
                .toList(),
            data.dim());
    ForkJoinPool pool = new ForkJoinPool(threads);
    try (GraphIndexBuilder builder =
        new GraphIndexBuilder(
            BuildScoreProvider.randomAccessScoreProvider(vectors, similarity(metric)),
            data.dim(),
            JavaLibrary.count(parameters, "M"),
            JavaLibrary.count(parameters, "ef_construction"),
            OVERFLOW,
            ALPHA,
            /* addHierarchy= */ true,
            /* refineFinalGraph= */ true,
            pool,
            pool)) {
      ImmutableGraphIndex graph = builder.build(vectors);
      return new Graph(
          graph,
          vectors,
          metric,
          new Workers(threads, Optional.empty()),
          ThreadLocal.withInitial(() -> new GraphSearcher(graph)),
          1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      pool.shutdown();
    }
  }

  private static VectorSimilarityFunction similarity(Metric metric) {
    return metric.equals(Metric.L2)
        ? VectorSimilarityFunction.EUCLIDEAN
        : VectorSimilarityFunction.DOT_PRODUCT;
  }

  private static VectorFloat<?> vector(Points points, int row, Metric metric) {
    return VectorizationProvider.getInstance()
        .getVectorTypeSupport()
        .createFloatVector(JavaLibrary.vector(points, row, metric));
  }

  private record Graph(
      ImmutableGraphIndex graph,
      RandomAccessVectorValues vectors,
      Metric metric,
      Workers workers,
      ThreadLocal<GraphSearcher> searchers,
      int beam)
      implements KnnPlugin.Index {
    @Override
    public KnnPlugin.Index with(Map<String, String> parameters) {
      return new Graph(
          graph, vectors, metric, workers, searchers, JavaLibrary.count(parameters, "ef"));
    }

    @Override
    public int[] search(Points queries, int k) {
      return JavaLibrary.searchEach(
          workers,
          queries.size(),
          k,
          query -> {
            DefaultSearchScoreProvider scores =
                DefaultSearchScoreProvider.exact(
                    vector(queries, query, metric), similarity(metric), vectors);
            return Stream.of(
                    searchers.get().search(scores, k, Math.max(k, beam), 0, 0, Bits.ALL).getNodes())
                .mapToInt(found -> found.node);
          });
    }

    @Override
    public OptionalLong bytes() {
      return OptionalLong.of(
          graph.ramBytesUsed() + (long) vectors.size() * vectors.dimension() * Float.BYTES);
    }

    @Override
    public void close() {
      workers.close();
    }
  }
}
