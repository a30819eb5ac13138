package dev.nearbench.bench.internal.rival;

import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.knn.KnnInput;
import dev.nearbench.bench.internal.rival.Plugins.PluginWorkload;
import dev.nearbench.bench.internal.sort.SortFamily;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Optional;

/** The rivals that come with the harness. */
public final class Rivals {
  private static final String L2 = "a rival; l2";

  private Rivals() {}

  public static List<Rival> all() {
    KnnPlugin jts = new JtsTree();
    return List.of(
        new Rival(
            new KnnFamily(),
            new Algorithm(
                    jts.name(), "kNN in JTS's STRtree", L2 + "; 2 dimensions", false, List.of())
                .only(jts.backends()),
            problem -> problem.dim() == 2 ? onlyL2(problem) : Optional.of("JTS takes 2 dimensions"),
            Rival.knnCosts(false),
            (cell, inputs) -> new PluginWorkload(KnnInput.of(cell, inputs), jts)),
        search(
            "pytorch",
            "kNN by PyTorch's float32 product and topk",
            /* exact= */ false,
            /* allPairs= */ true,
            new Script("torch_knn", "torch"),
            "cuda"),
        search(
            "scipy-kdtree",
            "kNN in SciPy's cKDTree",
            /* exact= */ true,
            /* allPairs= */ false,
            new Script("scipy_knn", "scipy"),
            "cpu-serial",
            "cpu-parallel"),
        search(
            "sklearn-brute",
            "kNN by scikit-learn's brute force",
            /* exact= */ true,
            /* allPairs= */ true,
            new Script("sklearn_knn", "sklearn"),
            "cpu-serial",
            "cpu-parallel"),
        sort("cub-radix-sort", "CUB's DeviceRadixSort"),
        sort("cub-merge-sort", "CUB's stable DeviceMergeSort"));
  }

  private static Rival search(
      String name,
      String summary,
      boolean exact,
      boolean allPairs,
      Script script,
      String... backends) {
    return new Rival(
        new KnnFamily(),
        new Algorithm(
                name, summary, L2 + "; needs Python with " + script.library(), false, List.of())
            .only(List.of(backends)),
        problem -> onlyL2(problem).or(script::unsupportedReason),
        Rival.knnCosts(allPairs),
        (cell, inputs) -> ScriptWorkload.search(script, KnnInput.of(cell, inputs), exact));
  }

  private static Rival sort(String name, String summary) {
    Script script = new Script("cub_sort", "nvcc");
    return new Rival(
        new SortFamily(),
        new Algorithm(
                name,
                summary,
                "a rival; needs Python and nvcc",
                false,
                List.of(SortFamily.KEYS, SortFamily.VALUES))
            .only(List.of("cuda")),
        problem -> script.unsupportedReason(),
        new SortFamily()::cost,
        (cell, inputs) -> ScriptWorkload.sort(script, cell, SortFamily.input(cell, inputs)));
  }

  private static Optional<String> onlyL2(Problem problem) {
    return problem.metric().equals(Metric.L2.toString())
        ? Optional.empty()
        : Optional.of("this rival is measured in l2 only");
  }
}
