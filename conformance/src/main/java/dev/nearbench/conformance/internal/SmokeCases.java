package dev.nearbench.conformance.internal;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.float64.Float64RangeCases;
import dev.nearbench.conformance.internal.graph.GraphCases;
import dev.nearbench.conformance.internal.ivf.IvfModel;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.peaks.PeaksReference;
import dev.nearbench.conformance.internal.range.RangeReference;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.conformance.internal.sort.SortReference;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Every algorithm once, on input small enough for a checker that interprets or instruments each
 * access, such as Oclgrind or compute-sanitizer.
 */
public final class SmokeCases {
  /** Just over the largest tile. */
  private static final int N = 130;

  private static final int K = 3;

  private SmokeCases() {}

  public static List<ConformanceCase> all() {
    SplittableRandom random = new SplittableRandom(61);
    Points data = Shape.UNIFORM.draw(N, 3, random);
    Points queries = Shape.UNIFORM.draw(5, 3, random);
    Cases cases = new Cases("tour", Tag.SMOKE);
    Map<String, Function<Backend, KnnIndex>> searches = new TreeMap<>();
    searches.put("brute-force", backend -> backend.bruteForce(data));
    searches.put("brute-force-merge", backend -> backend.bruteForceMerge(data));
    searches.put(
        "permutation",
        backend ->
            backend
                .permutation(
                    data,
                    Metric.L2,
                    PermutationOptions.defaults()
                        .withPivots(8)
                        .withPrefix(4)
                        .withPivotChoice(PermutationOptions.PivotChoice.FARTHEST_FIRST))
                .withCandidates(N));
    for (Variant variant : Variant.values()) {
      String suffix = variant == Variant.TUNED ? "" : ", published";
      searches.put("kd-tree" + suffix, backend -> backend.kdTree(data, Metric.L2, variant));
      searches.put("r-tree" + suffix, backend -> backend.rTree(data, Metric.L2, 4, variant));
    }
    searches.forEach(
        (name, build) ->
            cases.add(name, backend -> search(build.apply(backend), data, queries, K)));
    cases.add(
        "shifted-sort",
        backend -> search(backend.shiftedSort(data, Metric.L2, 2), data, queries, N));
    cases.add("ivf", backend -> lists(backend, data, queries));
    cases.add("graph", GraphCases::tour);
    cases.add("radius", backend -> radius(backend, data, queries));
    cases.add("density-peaks", backend -> peaks(backend.densityPeaks(data), data));
    cases.add(
        "density-peaks-matrix",
        backend -> peaks(backend.densityPeaksMatrix(data, Density.GAUSSIAN), data));
    cases.add("float64", Float64RangeCases::tour);
    cases.add("sorts", SmokeCases::sorts);
    cases.add("search-tree", SmokeCases::dynamic);
    return cases.list();
  }

  private static void search(KnnIndex built, Points data, Points queries, int k) {
    try (KnnIndex index = built) {
      KnnReference reference = new KnnReference(data, queries, Metric.L2);
      reference.check(index.search(queries, k), reference.answer(k, queries.size()));
    }
  }

  /** The five queries stream their lists, and twelve scan them. */
  private static void lists(Backend backend, Points data, Points queries) {
    try (IvfIndex index = backend.ivf(data, Metric.L2, IvfOptions.defaults().withLists(2))) {
      IvfModel model = new IvfModel(data, index);
      for (Points asked :
          List.of(queries, SourcePoints.select(data, IntStream.range(0, 12).toArray()))) {
        model.checkSearch(asked, index.withProbes(1).search(asked, K), 1, asked.size());
      }
    }
  }

  private static void radius(Backend backend, Points data, Points queries) {
    RangeReference reference = RangeReference.balls(data, queries, Metric.L2, 0.3f);
    try (RadiusIndex tiles = backend.bruteForceRadius(data);
        RadiusIndex tree = backend.kdTree(data)) {
      reference.check(tiles.within(queries, 0.3f), reference.answer(queries.size()));
      reference.check(tree.within(queries, 0.3f), reference.answer(queries.size()));
    }
  }

  private static void peaks(DensityPeaks built, Points data) {
    try (DensityPeaks peaks = built) {
      PeaksReference reference = new PeaksReference(data);
      Centres rule = Centres.count(2);
      reference.check(
          PeaksReference.Found.of(peaks, peaks.cluster(rule)),
          rule,
          reference.densities(Density.GAUSSIAN, N));
    }
  }

  private static void sorts(Backend backend) {
    HostKeys input = KeyShape.UNIFORM.keys(KeyType.INT, N, true, 62);
    for (Consumer<KeyArray> sort :
        List.<Consumer<KeyArray>>of(backend::radixSort, backend::mergeSort, backend::quicksort)) {
      HostKeys output = HostKeys.copyOf(input);
      sort.accept(output);
      SortReference.check(input, output, SortReference.answer(input), false);
    }
  }

  private static void dynamic(Backend backend) {
    try (KeyIndex index = backend.searchTree(KeyType.INT)) {
      for (int batch = 0; batch < 3; batch++) {
        index.insert(new HostKeys(new int[] {batch + 6, batch, batch + 3}, new int[] {0, 0, 0}));
      }
      int[] counts =
          index.count(new HostKeys(new int[] {1, 20}, null), new HostKeys(new int[] {6, 30}, null));
      Expect.that(
          Arrays.equals(counts, new int[] {6, 0}),
          "the counts 6 and 0, not " + Arrays.toString(counts));
    }
  }
}
