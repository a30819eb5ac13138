package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.index.IndexType;
import java.util.Map;

/** How the cases build an index of the algorithm under test, and search it once. */
record KnnAlgorithm(IndexType type, Map<String, String> params) {

  /** Returns a case's dimension, or three if that is more than the algorithm takes. */
  int dim(int wanted) {
    return wanted <= type.dimensions().max() ? wanted : 3;
  }

  KnnIndex build(Backend backend, Points data, Metric metric) {
    return type.withSearchParameters(type.build(backend, data, metric, params), params);
  }

  KnnIndex build(Backend backend, Points data) {
    return build(backend, data, Metric.L2);
  }

  Neighbors search(Backend backend, Points data, Points queries, int k, Metric metric) {
    try (KnnIndex index = build(backend, data, metric)) {
      return index.search(queries, k);
    }
  }

  Neighbors search(Backend backend, Points data, Points queries, int k) {
    return search(backend, data, queries, k, Metric.L2);
  }

  /** Searches, and checks the result against the reference on up to 300 queries. */
  void check(Backend backend, Points data, Points queries, int k, Metric metric) {
    KnnReference reference = new KnnReference(data, queries, metric);
    int samples = Sizes.clamp((1L << 31) / ((data.dim() + 64L) * data.size()), 32, 300);
    reference.check(search(backend, data, queries, k, metric), reference.answer(k, samples));
  }
}
