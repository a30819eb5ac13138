package dev.nearbench.bench.internal.rival;

import static dev.nearbench.bench.internal.rival.MethodDescription.CPUS;

import dev.nearbench.Metric;
import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The rivals that come with the harness. None of their libraries is loaded until it is used. */
public final class Rivals {
  private static final List<String> L2 = List.of("l2");
  private static final List<String> VECTOR_METRICS = List.of("l2", "cosine", "ip");
  private static final Map<String, String> HNSW = Map.of("M", "16", "ef_construction", "200");

  private Rivals() {}

  public static List<Family> all() {
    return Stream.of(generalLibraries(), vectorSearchLibraries(), sorts())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Family> generalLibraries() {
    BundledModule torch = new BundledModule("torch_knn", "PyTorch");
    return List.of(
        java(
            MethodDescription.plain("jts-strtree", true, List.of("cpu-serial"), L2),
            "kNN in JTS's STRtree, in 2 dimensions",
            () -> new JtsTree()),
        python(
            MethodDescription.plain("pytorch", false, List.of("cuda"), L2),
            "kNN by PyTorch's float32 product and topk",
            torch),
        python(
            MethodDescription.plain("pytorch-half", false, List.of("cuda"), L2),
            "kNN by PyTorch's float16 product and topk",
            torch),
        python(
            MethodDescription.plain("cupy-kdtree", true, List.of("cuda"), L2),
            "kNN in CuPy's KDTree",
            new BundledModule("cupy_knn", "CuPy")),
        python(
            MethodDescription.plain("scipy-kdtree", true, CPUS, L2),
            "kNN in SciPy's cKDTree",
            new BundledModule("scipy_knn", "SciPy")),
        python(
            MethodDescription.plain("sklearn-brute", true, CPUS, L2),
            "kNN by scikit-learn's brute force",
            new BundledModule("sklearn_knn", "scikit-learn")));
  }

  private static List<Family> vectorSearchLibraries() {
    BundledModule faiss = new BundledModule("faiss_knn", "FAISS");
    return List.of(
        python(
            MethodDescription.plain("faiss-flat", false, CPUS, VECTOR_METRICS),
            "FAISS's brute force, by a float32 product",
            faiss),
        python(
            tuned("faiss-ivf", Map.of("nlist", "auto"), Map.of("nprobe", "8"), "nprobe"),
            "FAISS's inverted file of whole vectors",
            faiss),
        python(
            tuned(
                "faiss-ivfpq",
                Map.of("nlist", "auto", "subvectors", "auto"),
                Map.of("nprobe", "8", "k_factor", "10"),
                "nprobe"),
            "FAISS's inverted file of fast-scan product codes, with exact re-ranking",
            faiss),
        python(tuned("faiss-hnsw", HNSW, Map.of("ef", "16"), "ef"), "FAISS's HNSW graph", faiss),
        python(
            tuned("hnswlib", HNSW, Map.of("ef", "16"), "ef"),
            "hnswlib's HNSW graph",
            new BundledModule("hnswlib_knn", "hnswlib")),
        java(
            new MethodDescription(
                "jvector",
                false,
                CPUS,
                List.of("l2", "cosine"),
                Map.of("M", "32", "ef_construction", "100"),
                Map.of("ef", "16"),
                Optional.of("ef")),
            "JVector's graph, in memory",
            () -> new JVectorGraph()),
        java(
            tuned(
                "lucene-hnsw",
                Map.of("M", "16", "ef_construction", "100"),
                Map.of("ef", "16"),
                "ef"),
            "Lucene's HNSW graph, in one segment",
            () -> new LuceneHnsw()));
  }

  private static List<Family> sorts() {
    return List.of(
        new CubSort("cub-radix-sort", "CUB's DeviceRadixSort"),
        new CubSort("cub-merge-sort", "CUB's stable DeviceMergeSort"));
  }

  private static MethodDescription tuned(
      String name, Map<String, String> build, Map<String, String> search, String effort) {
    return new MethodDescription(
        name, false, CPUS, VECTOR_METRICS, build, search, Optional.of(effort));
  }

  private static Family python(MethodDescription method, String summary, BundledModule module) {
    return new KnnRival(method, summary, module.needs(), module.source(method));
  }

  private static Family java(
      MethodDescription method, String summary, Supplier<JavaLibrary> library) {
    return new KnnRival(
        method,
        summary,
        "",
        new KnnRival.Source() {
          @Override
          public Optional<String> unsupportedReason(Problem problem) {
            return library.get().unsupportedReason(problem);
          }

          @Override
          public Optional<RunInfo.Library> library() {
            return Optional.of(library.get().version());
          }

          @Override
          public KnnMethod method(Cell cell, Map<String, String> buildParams) {
            return new JavaMethod(
                library.get(),
                Metric.parse(cell.problem().metric()),
                buildParams,
                KnnMethod.QUICK_BUILD_MS);
          }
        });
  }
}
