package dev.nearbench;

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
   * In L2 and cosine a fast product rules most points out, under a proven bound.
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
