package dev.nearbench.bench.internal.dynamic;

import dev.nearbench.KeyType;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.KeyProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loading n entries, inserting batches, and then answering one batch of queries. */
public final class DynamicFamily implements Family {
  static final Parameter KEYS =
      Parameter.choice("keys", Parameter.Role.PROBLEM, "the type of key", "int", "long");
  static final Parameter BATCH =
      Parameter.count("batch", Parameter.Role.PROBLEM, 1 << 14, "the entries of each insertion");
  static final Parameter BATCHES =
      new Parameter(
          "batches",
          Parameter.Role.PROBLEM,
          "8",
          "the insertions after the first n entries; may be 0",
          value ->
              value.equals("0") ? value : Integer.toString(Quantities.count("batches", value)));
  static final Parameter QUERY =
      Parameter.choice(
          "query", Parameter.Role.PROBLEM, "the kind of query", "item", "count", "report");
  static final Parameter WIDTH =
      Parameter.count(
          "width",
          Parameter.Role.PROBLEM,
          16,
          "the entries that a range holds on average, if keys are uniform");
  static final Parameter INSERTION =
      Parameter.choice(
          "insertion", Parameter.Role.METHOD, "how a batch joins the entries", "merge", "resort");
  static final Parameter ORDER =
      Parameter.choice(
          "order",
          Parameter.Role.METHOD,
          "the order in which queries are taken",
          "as-given",
          "sorted");

  private static final String LIMITS = "repeated keys are kept; data as for the sorts";
  private static final List<Parameter> PARAMETERS =
      List.of(KEYS, BATCH, BATCHES, QUERY, WIDTH, INSERTION, ORDER);
  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
              "search-array",
              "batch insertion and search in one sorted array",
              LIMITS,
              false,
              PARAMETERS),
          new Algorithm(
              "search-tree",
              "batch insertion and search in sorted levels of doubling size",
              LIMITS,
              false,
              PARAMETERS));

  @Override
  public String kind() {
    return "dynamic";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    Map<String, String> params = new HashMap<>(asked.params());
    if ("item".equals(params.get(QUERY.name()))) {
      params.remove(WIDTH.name());
    }
    return KeyProblems.withDefaults(
        new Problem(kind(), asked.data(), asked.n(), 0, 0, 0, "", params),
        asked.queries() > 0 ? asked.queries() : 100_000);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return KeyProblems.unsupportedReason(
        Math.max(problem.queries(), DynamicInput.entries(problem)));
  }

  @Override
  public CostEstimate cost(Cell cell) {
    int entryBytes = KEYS.in(cell.params(), KeyType.class).bytes() + Integer.BYTES;
    return CostEstimate.moving(
        entryBytes * (2.0 * DynamicInput.entries(cell.problem()) + cell.problem().queries()));
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new DynamicWorkload(cell, new DynamicInput(cell, inputs.seed()));
  }
}
