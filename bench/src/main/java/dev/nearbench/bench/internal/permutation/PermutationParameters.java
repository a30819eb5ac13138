package dev.nearbench.bench.internal.permutation;

import dev.nearbench.BackendOptions;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.internal.BackendName;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.permutation.ChunkQueue;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parameters of {@code permutation}. */
public final class PermutationParameters {
  public static final String NAME = "permutation";

  static final String OFF = "off";
  private static final PermutationOptions DEFAULTS = PermutationOptions.defaults();

  public static final Parameter PIVOTS =
      Parameter.count(
          "pivots",
          Parameter.Role.METHOD,
          DEFAULTS.pivots(),
          "the points that all are ranked by",
          count -> DEFAULTS.withPivots(count).pivots());
  private static final Parameter PREFIX =
      Parameter.count(
          "prefix",
          Parameter.Role.METHOD,
          DEFAULTS.prefix(),
          "the nearest pivots that an object lists",
          length -> DEFAULTS.withPrefix(length).prefix());
  private static final Parameter PIVOT_CHOICE =
      Parameter.choice(
          "pivot-choice",
          Parameter.Role.METHOD,
          "how pivots are drawn",
          "random",
          "farthest-first");
  private static final Parameter SELECTION =
      Parameter.choice(
          "selection",
          Parameter.Role.METHOD,
          "how a prefix is found",
          "top-k",
          "partial-sort",
          "full-sort");
  public static final Parameter CANDIDATES =
      Parameter.automatic(
          "candidates",
          Parameter.Role.METHOD,
          "the objects that a query re-ranks; auto is 20 k or 1% of n",
          value -> Integer.toString(Quantities.count("candidates", value)));
  static final Parameter CPU_SHARE =
      new Parameter(
          "cpu-share",
          Parameter.Role.DEVICE,
          OFF,
          "hybrid construction: the CPU's per cent of the rows, or auto for one queue",
          PermutationParameters::checkShare);
  static final Parameter CHUNK =
      Parameter.count(
          "chunk",
          Parameter.Role.DEVICE,
          ChunkQueue.DEFAULT_CHUNK,
          "the rows that hybrid construction deals out at a time");
  static final Parameter CPU_THREADS =
      Parameter.automatic(
          "cpu-threads",
          Parameter.Role.DEVICE,
          "the CPU's threads in hybrid construction; auto is all",
          value ->
              Integer.toString(
                  BackendOptions.defaults()
                      .withThreads(Quantities.count("cpu-threads", value))
                      .threads()));
  static final Parameter DEVICES =
      new Parameter(
          "devices",
          Parameter.Role.DEVICE,
          OFF,
          "further devices for hybrid construction, as in cuda:1+cuda:2",
          value ->
              value.equals(OFF)
                  ? value
                  : Stream.of(value.split("\\+", -1))
                      .map(name -> BackendName.parse(name).toString())
                      .collect(Collectors.joining("+")));

  public static final List<Parameter> ALL =
      List.of(
          PIVOTS,
          PREFIX,
          PIVOT_CHOICE,
          SELECTION,
          CANDIDATES,
          CPU_SHARE,
          CPU_THREADS,
          CHUNK,
          DEVICES,
          DeviceParameters.SCRATCH);

  private PermutationParameters() {}

  static PermutationOptions options(Map<String, String> params) {
    return DEFAULTS
        .withPivots(PIVOTS.countIn(params))
        .withPrefix(PREFIX.countIn(params))
        .withPivotChoice(PIVOT_CHOICE.in(params, PermutationOptions.PivotChoice.class))
        .withSelection(SELECTION.in(params, PermutationOptions.Selection.class));
  }

  /** Returns the view of an index that searches as the parameters say. */
  public static PermutationIndex searching(PermutationIndex index, Map<String, String> params) {
    return CANDIDATES
        .givenIn(params)
        .map(Integer::parseInt)
        .map(index::withCandidates)
        .orElse(index);
  }

  private static String checkShare(String value) {
    if (!value.matches("off|auto|100|[1-9]?\\d")) {
      throw new IllegalArgumentException(
          "cpu-share is '" + value + "'; use off, auto, or a whole per cent from 0 to 100");
    }
    return value;
  }
}
