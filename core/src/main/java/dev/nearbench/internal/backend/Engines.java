package dev.nearbench.internal.backend;

import dev.nearbench.Density;
import dev.nearbench.DeviceInfo;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.Variant;
import dev.nearbench.internal.dynamic.RunEngine;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.ivf.IvfEngine;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.primitives.Primitives;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shards.DeviceMemory;
import dev.nearbench.internal.shifted.Shifts;
import java.util.Optional;

/**
 * The algorithms on one kind of device. {@link StandardBackend} calls these only while the backend
 * is open, and has checked the shapes and parameters of the arguments. An engine checks the
 * coordinates itself, in whichever memory holds them, and keeps no reference to a caller's array
 * once it returns.
 */
public interface Engines {
  DeviceInfo device();

  /** Returns whether the work runs on the JVM's own threads, and not through a driver. */
  boolean computesInJava();

  DeviceMemory memory();

  /** Returns where float64 rows are kept and rounded for the engines, which take only float32. */
  Float64Store float64();

  /** Returns a copy of float32 rows in this device's memory. */
  RowSource store(RowSource rows);

  /** Returns a copy of keys in this device's memory. */
  KeySource store(KeySource keys);

  KnnEngine bruteForce(RowSource data, Metric metric);

  KnnEngine bruteForceMerge(RowSource data, Metric metric);

  RangeEngine bruteForceRadius(RowSource data, Metric metric);

  IndexEngines kdTree(RowSource data, Metric metric, Variant variant);

  IndexEngines rTree(RowSource data, Metric metric, Tiling tiling, Variant variant);

  RangeEngine rTreeOfBoxes(RowSource corners, Tiling tiling);

  KnnEngine shiftedSort(RowSource data, Metric metric, Shifts shifts);

  /** Builds the index, and its prefixes unless they are given. */
  PermutationEngine permutation(RowSource data, PrefixPlan plan, Optional<PrefixTable> given);

  PrefixEngine prefixes();

  /** See {@link Partitioner.Factory}. */
  Partitioner partitioner(RowSource rows, Metric metric);

  /** See {@link IvfEngine.Factory}. */
  IvfEngine ivf(RowSource data, Metric metric, IvfEngine.Lists lists);

  GraphEngine.Factory graphs();

  PeaksEngine densityPeaks(RowSource data, Density density);

  PeaksEngine densityPeaksMatrix(RowSource data, Density density, int streams);

  PeaksEngine densityPeaksMatrix(PairDistances data, Density density, int streams);

  BlockEngine blockPasses(RowSource block);

  void quicksort(KeySource keys, Variant variant);

  void mergeSort(KeySource keys);

  void radixSort(KeySource keys);

  RunEngine<?> runs();

  Primitives primitives();

  /** Returns the device's microbenchmarks and memory counters. The Java backends have none. */
  Optional<Gauges> gauges();

  /** Releases the device. Called once. */
  void close();
}
