package dev.nearbench.bench.internal.sort;

import static java.util.stream.Collectors.joining;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.Variant;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.KeyProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.conformance.internal.sort.SortReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Sorting n keys, with or without values. */
public final class SortFamily implements Family {
  public static final Parameter KEYS =
      Parameter.choice("keys", Parameter.Role.PROBLEM, "the type of key", "int", "long", "float");
  public static final Parameter VALUES =
      Parameter.choice(
          "values", Parameter.Role.PROBLEM, "whether each key has an int value", "true", "false");
  static final Parameter VARIANT =
      Parameter.choice(
          "variant", Parameter.Role.METHOD, "many pivots a segment, or one", "tuned", "published");

  private static final String SHAPES =
      "data: " + Stream.of(KeyShape.values()).map(KeyShape::toString).collect(joining(", "));
  private static final String RIVAL =
      "a rival; values are packed with their keys, so long keys take none";

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
              "radix-sort",
              "sorting by 8-bit digits",
              "stable; " + SHAPES,
              false,
              List.of(KEYS, VALUES)),
          new Algorithm(
              "merge-sort",
              "sorting by tiles and Merge Path",
              "stable; " + SHAPES,
              false,
              List.of(KEYS, VALUES)),
          new Algorithm(
              "quicksort",
              "sorting around random pivots",
              "not stable; " + SHAPES,
              true,
              List.of(KEYS, VALUES, VARIANT)),
          new Algorithm("arrays-sort", "the JDK's Arrays.sort", RIVAL, false, List.of(KEYS, VALUES))
              .only(List.of("cpu-serial")),
          new Algorithm(
                  "arrays-parallel-sort",
                  "the JDK's Arrays.parallelSort",
                  RIVAL,
                  false,
                  List.of(KEYS, VALUES))
              .only(List.of("cpu-parallel")));

  public static HostKeys input(Cell cell, Inputs inputs) {
    return KeyProblems.shape(cell.problem())
        .keys(
            KEYS.in(cell.params(), KeyType.class),
            cell.problem().n(),
            Boolean.parseBoolean(VALUES.in(cell.params())),
            inputs.seed());
  }

  @Override
  public String kind() {
    return "sort";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return KeyProblems.withDefaults(asked, 0);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return KeyProblems.unsupportedReason(problem.n());
  }

  @Override
  public CostEstimate cost(Cell cell) {
    int entryBytes =
        KEYS.in(cell.params(), KeyType.class).bytes()
            + (Boolean.parseBoolean(VALUES.in(cell.params())) ? Integer.BYTES : 0);
    return CostEstimate.moving(2.0 * entryBytes * cell.problem().n());
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    HostKeys input = input(cell, inputs);
    return switch (cell.method().algorithm()) {
      case "radix-sort" -> new SortWorkload(input, Backend::radixSort, true);
      case "merge-sort" -> new SortWorkload(input, Backend::mergeSort, true);
      case "quicksort" -> {
        Variant variant = VARIANT.in(cell.params(), Variant.class);
        yield new SortWorkload(input, (backend, keys) -> backend.quicksort(keys, variant), false);
      }
      default -> {
        JdkSort rival = new JdkSort(cell.method().threads());
        yield new SortWorkload(input, (backend, keys) -> rival.sort(HostKeys.from(keys)), false);
      }
    };
  }

  /** Sorts a fresh copy of the input. */
  private record SortWorkload(HostKeys input, BiConsumer<Backend, KeyArray> sort, boolean stable)
      implements SingleCallWorkload {
    @Override
    public Serializable reference() {
      return SortReference.answer(input);
    }

    @Override
    public Output run(Backend backend, boolean resident, Stopwatch watch) {
      HostKeys output = HostKeys.copyOf(input);
      try (CallScope scope = new CallScope(backend, resident)) {
        KeyArray keys = scope.place(output);
        watch.timeMean(Span.TOTAL, 1, () -> sort.accept(backend, keys));
        if (keys instanceof ResidentKeys sorted) {
          sorted.copyTo(output);
        }
      }
      return Output.exact(
          reference -> SortReference.check(input, output, (Long) reference, stable));
    }
  }
}
