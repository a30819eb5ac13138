package dev.nearbench;

import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shifted.Shifts;

/**
 * A place where algorithms run: one core, all cores, or one OpenCL or CUDA device.
 *
 * <p>Every backend offers every algorithm, and exact algorithms give the same ids and distance bits
 * on all of them. A backend may be used from several threads. Users call this interface and do not
 * implement it, since it gains a method with each new algorithm.
 */
public interface Backend extends AutoCloseable {
  /** Returns a name that {@link Backends#open(String)} takes. */
  String name();

  /** Returns the hardware that this backend computes on. */
  DeviceInfo device();

  /** Copies points into this backend's memory, so that later calls pay no transfer for them. */
  ResidentPoints resident(Points points);

  /** Returns {@link #bruteForce(Points, Metric)} in {@link Metric#L2}. */
  default KnnIndex bruteForce(Points data) {
    return bruteForce(data, Metric.L2);
  }

  /**
   * Builds an exact index that compares each query with every point and stores no distance matrix.
   * A fast product rules most points out under a proven bound, in L2, cosine and the inner product.
   *
   * @throws IllegalArgumentException if the data is empty or a row is not valid in the metric
   */
  KnnIndex bruteForce(Points data, Metric metric);

  /** Returns {@link #bruteForceMerge(Points, Metric)} in {@link Metric#L2}. */
  default KnnIndex bruteForceMerge(Points data) {
    return bruteForceMerge(data, Metric.L2);
  }

  /**
   * Builds an exact index by the published method: blocks of the distance matrix, then a truncated
   * Merge Path sort of each row. Searches mark the phases {@code distances} and {@code selection}.
   *
   * @throws IllegalArgumentException if the data is empty or a row is not valid in the metric
   */
  KnnIndex bruteForceMerge(Points data, Metric metric);

  /** Returns {@link #bruteForceRadius(Points, Metric)} in {@link Metric#L2}. */
  default RadiusIndex bruteForceRadius(Points data) {
    return bruteForceRadius(data, Metric.L2);
  }

  /**
   * Builds an index that compares each query with every point, for radius search in any dimension.
   *
   * @throws IllegalArgumentException if the data is empty or a row is not valid in the metric
   */
  RadiusIndex bruteForceRadius(Points data, Metric metric);

  /** Returns the tuned {@link #kdTree(Points, Metric, Variant)} in {@link Metric#L2}. */
  default SpatialIndex kdTree(Points data) {
    return kdTree(data, Metric.L2, Variant.TUNED);
  }

  /**
   * Builds a balanced k-d tree from presorted axes: the fastest exact index in few dimensions. It
   * marks the phases {@code presort} and {@code partition}, and {@code collapse} if published.
   *
   * @throws IllegalArgumentException if the data is empty or has over 16 dimensions, or a row is
   *     not valid in the metric
   */
  SpatialIndex kdTree(Points data, Metric metric, Variant variant);

  /** Returns the tuned R-tree of points in {@link Metric#L2}, with the default capacity of 16. */
  default SpatialIndex rTree(Points data) {
    return rTree(data, Metric.L2, Tiling.DEFAULT_CAPACITY, Variant.TUNED);
  }

  /**
   * Loads points into an R-tree by Sort-Tile-Recursive, as the phase {@code index}. The published
   * variant's kNN join marks {@code extension-box}, {@code distances} and {@code sorting}.
   *
   * @param capacity the entries of a node, from 2 to 1,024
   * @throws IllegalArgumentException if the data is empty or has over 8 dimensions, or a row is not
   *     valid in the metric
   */
  SpatialIndex rTree(Points data, Metric metric, int capacity, Variant variant);

  /** Returns {@link #rTree(Boxes, int)} with the default capacity of 16. */
  default WindowIndex rTree(Boxes data) {
    return rTree(data, Tiling.DEFAULT_CAPACITY);
  }

  /**
   * Loads boxes into an R-tree by Sort-Tile-Recursive, as the phase {@code index}.
   *
   * @param capacity the entries of a node, from 2 to 1,024
   * @throws IllegalArgumentException if the data is empty or has over 8 dimensions, or a box is not
   *     finite or ends below its start
   */
  WindowIndex rTree(Boxes data, int capacity);

  /** Returns {@link #shiftedSort(Points, Metric, int)} in {@link Metric#L2}, with five shifts. */
  default KnnIndex shiftedSort(Points data) {
    return shiftedSort(data, Metric.L2, Shifts.DEFAULT_ROUNDS);
  }

  /**
   * Builds an approximate index. A query's candidates are the k points on each side of it in each
   * of several shifted Morton orders. Distances are true, and the same on every backend.
   *
   * @param shifts the number of orders, from 1 to 32; more find more of the true neighbours
   * @throws IllegalArgumentException if the data is empty or does not have 2 to 8 dimensions, or a
   *     row is not valid in the metric
   */
  KnnIndex shiftedSort(Points data, Metric metric, int shifts);

  /** Returns {@link #ivf(Points, Metric, IvfOptions)} in {@link Metric#L2}. */
  default IvfIndex ivf(Points data) {
    return ivf(data, Metric.L2);
  }

  /** Returns {@link #ivf(Points, Metric, IvfOptions)} with the default options. */
  default IvfIndex ivf(Points data, Metric metric) {
    return ivf(data, metric, IvfOptions.defaults());
  }

  /**
   * Builds an inverted file by k-means: an approximate index that is quick to build, for batches of
   * queries. It marks the phases {@code training} and {@code lists}.
   *
   * @throws IllegalArgumentException if the data is empty, a row is not valid in the metric, or the
   *     metric is L1, L-infinity or another Lp
   */
  IvfIndex ivf(Points data, Metric metric, IvfOptions options);

  /** Returns {@link #graph(Points, Metric, GraphOptions)} in {@link Metric#L2}. */
  default GraphIndex graph(Points data) {
    return graph(data, Metric.L2);
  }

  /** Returns {@link #graph(Points, Metric, GraphOptions)} with the default options. */
  default GraphIndex graph(Points data, Metric metric) {
    return graph(data, metric, GraphOptions.defaults());
  }

  /**
   * Builds a graph of near neighbours: an approximate index that suits single queries, and CPUs. It
   * marks the phases {@code neighbours} and {@code edges}, and on large data those of {@link #ivf}
   * too.
   *
   * @throws IllegalArgumentException if the data is empty, a row is not valid in the metric, or the
   *     metric is L1, L-infinity or another Lp
   */
  GraphIndex graph(Points data, Metric metric, GraphOptions options);

  /** Returns {@link #kMeans(Points, KMeansOptions)} with the default options. */
  default KMeans kMeans(Points data, int clusters) {
    return kMeans(data, KMeansOptions.of(clusters));
  }

  /**
   * Clusters points by Lloyd's iterations on all of them. A seed gives the same centres on every
   * backend.
   *
   * @throws IllegalArgumentException if there are more clusters than points, or a row is not valid
   *     in the metric
   */
  KMeans kMeans(Points data, KMeansOptions options);

  /** Returns {@link #densityPeaks(Points, Density)} with the Gaussian kernel and the 2% rule. */
  default DensityPeaks densityPeaks(Points data) {
    return densityPeaks(data, Density.GAUSSIAN);
  }

  /**
   * Computes the decision graph of points in {@link Metric#L2}, in memory that is linear in their
   * number. Up to 8 dimensions a k-d tree rules pairs out. It marks the phases {@code cutoff},
   * {@code density} and {@code delta}.
   *
   * @throws IllegalArgumentException if the data is empty, a row is not valid, or dc is left to the
   *     2% rule and all points are equal
   */
  DensityPeaks densityPeaks(Points data, Density density);

  /** Returns {@link #densityPeaksMatrix(Points, Density, int)} with two streams. */
  default DensityPeaks densityPeaksMatrix(Points data, Density density) {
    return densityPeaksMatrix(data, density, PeaksPhases.DEFAULT_STREAMS);
  }

  /**
   * Does as {@link #densityPeaks(Points, Density)} by the published method, with blocks of the
   * distance matrix. Within {@code density} it marks {@code distances} and {@code potentials}.
   *
   * @param streams the queues, from 1 to 8, that a GPU's blocks alternate between
   */
  DensityPeaks densityPeaksMatrix(Points data, Density density, int streams);

  /** Does as {@link #densityPeaksMatrix(Points, Density, int)} with distances that are given. */
  DensityPeaks densityPeaksMatrix(PairDistances data, Density density, int streams);

  /**
   * Returns {@link #permutation(Points, Metric, PermutationOptions)} in {@link Metric#L2}, with the
   * defaults.
   */
  default PermutationIndex permutation(Points data) {
    return permutation(data, Metric.L2, PermutationOptions.defaults());
  }

  /**
   * Builds an approximate index for any dimension, from each point's nearest pivots. It marks the
   * phases {@code pivots}, {@code prefixes} (within it, {@code distances} and {@code selection})
   * and {@code inverted-file}. Data that is too large for a device streams through it.
   *
   * @throws IllegalArgumentException if the data is empty or a row is not valid in the metric
   */
  PermutationIndex permutation(Points data, Metric metric, PermutationOptions options);

  /**
   * Builds that index from permutations of the same data, which {@link Hybrid} or another index
   * made.
   */
  PermutationIndex permutation(Points data, Permutations permutations);

  /** Copies keys, and any values, into this backend's memory. */
  ResidentKeys resident(KeyArray keys);

  /** Sorts by {@link #quicksort(KeyArray, Variant)} in its tuned form. */
  default void quicksort(KeyArray keys) {
    quicksort(keys, Variant.TUNED);
  }

  /**
   * Sorts keys in place, ascending, around random pivots. Values move with their keys; equal keys
   * end in no particular order. It marks the phases {@code initialise}, {@code preprocess}, {@code
   * reposition} and {@code final-sort}; keys that need no shared partition have only the last.
   */
  void quicksort(KeyArray keys, Variant variant);

  /** Sorts keys in place, ascending and stably, by Merge Path. Values move with their keys. */
  void mergeSort(KeyArray keys);

  /** Sorts keys in place, ascending and stably, by their digits. It is the fastest of the sorts. */
  void radixSort(KeyArray keys);

  /** Returns a search array that merges batches in and takes queries as given. */
  default KeyIndex searchArray(KeyType type) {
    return searchArray(type, Insertion.MERGE, QueryOrder.AS_GIVEN);
  }

  /**
   * Returns an empty index that keeps one sorted array: the quickest to search, though each
   * insertion moves all of it.
   *
   * @throws IllegalArgumentException if the keys are floats
   */
  KeyIndex searchArray(KeyType type, Insertion insertion, QueryOrder order);

  /** Returns a search tree that merges batches in and takes queries as given. */
  default KeyIndex searchTree(KeyType type) {
    return searchTree(type, Insertion.MERGE, QueryOrder.AS_GIVEN);
  }

  /**
   * Returns an empty index that keeps sorted levels of doubling size: quick to take small batches,
   * though a query may visit every level.
   *
   * @throws IllegalArgumentException if the keys are floats
   */
  KeyIndex searchTree(KeyType type, Insertion insertion, QueryOrder order);

  /** Releases the backend and all that lives on it. Further calls do nothing. */
  @Override
  void close();
}
