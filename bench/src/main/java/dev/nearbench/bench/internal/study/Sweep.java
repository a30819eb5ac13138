package dev.nearbench.bench.internal.study;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Values for each setting, as written; every combination is a cell. A setting left out takes its
 * default.
 *
 * @param quick what replaces these settings under {@code --quick}
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Sweep(
    @JsonProperty("case") String label,
    List<String> algorithm,
    List<String> backend,
    List<String> data,
    String columns,
    @JsonProperty("query-file") String queryFile,
    String truth,
    List<String> n,
    List<String> queries,
    List<String> dim,
    List<String> k,
    List<String> metric,
    List<String> batch,
    List<String> threads,
    Map<String, List<String>> params,
    @Nullable Sweep quick) {

  /** Returns this sweep, with every setting that {@code other} gives replacing its own. */
  public Sweep overriddenBy(Sweep other) {
    Map<String, List<String>> allParams = new TreeMap<>(params);
    allParams.putAll(other.params);
    return new Sweep(
        label,
        or(other.algorithm, algorithm),
        or(other.backend, backend),
        or(other.data, data),
        other.columns.isEmpty() ? columns : other.columns,
        other.queryFile.isEmpty() ? queryFile : other.queryFile,
        other.truth.isEmpty() ? truth : other.truth,
        or(other.n, n),
        or(other.queries, queries),
        or(other.dim, dim),
        or(other.k, k),
        or(other.metric, metric),
        or(other.batch, batch),
        or(other.threads, threads),
        allParams,
        null);
  }

  /** Returns this sweep for other algorithms. */
  public Sweep withAlgorithms(List<String> names) {
    return new Sweep(
        label, names, backend, data, columns, queryFile, truth, n, queries, dim, k, metric, batch,
        threads, params, quick);
  }

  /**
   * Returns the sweep's backends. An empty list means all of {@code usable}, and {@link Claim#GPU}
   * means those of them that are not Java backends.
   */
  public List<String> backendsAmong(List<String> usable) {
    return backend.isEmpty()
        ? usable
        : backend.stream()
            .flatMap(
                name ->
                    name.equals(Claim.GPU)
                        ? usable.stream().filter(each -> !BackendName.isJava(each))
                        : Stream.of(name))
            .toList();
  }

  public Sweep withBackends(List<String> names) {
    return new Sweep(
        label, algorithm, names, data, columns, queryFile, truth, n, queries, dim, k, metric, batch,
        threads, params, quick);
  }

  /** Returns this sweep with its sizes left to a data file. */
  public Sweep withoutSizes() {
    List<String> none = List.of();
    return new Sweep(
        label,
        algorithm,
        backend,
        data,
        columns,
        queryFile,
        truth,
        none,
        none,
        none,
        k,
        metric,
        batch,
        threads,
        params,
        quick == null ? null : quick.withoutSizes());
  }

  /** Returns this sweep with the name of each of its files changed. */
  public Sweep withFiles(UnaryOperator<String> rename) {
    return new Sweep(
        label,
        algorithm,
        backend,
        data.stream().map(rename).toList(),
        columns,
        rename.apply(queryFile),
        rename.apply(truth),
        n,
        queries,
        dim,
        k,
        metric,
        batch,
        threads,
        params,
        quick);
  }

  /** Returns whether it says anything of the problem, rather than only of the methods. */
  public boolean describesProblem() {
    return Stream.of(data, n, queries, dim, k, metric, batch).anyMatch(values -> !values.isEmpty());
  }

  /** Returns the names of the settings that it gives, out of those that only some cells have. */
  public List<String> given() {
    Map<String, List<String>> optional = new TreeMap<>(params);
    optional.putAll(
        Map.of(
            "queries",
            queries,
            "dim",
            dim,
            "k",
            k,
            "metric",
            metric,
            Problem.BATCH,
            batch,
            "threads",
            threads,
            "columns",
            columns.lines().toList(),
            Inputs.QUERY_FILE,
            queryFile.lines().toList(),
            Inputs.TRUTH,
            truth.lines().toList()));
    return optional.entrySet().stream()
        .filter(setting -> !setting.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static List<String> or(List<String> preferred, List<String> otherwise) {
    return preferred.isEmpty() ? otherwise : preferred;
  }
}
