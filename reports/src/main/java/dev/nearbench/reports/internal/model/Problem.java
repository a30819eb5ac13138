package dev.nearbench.reports.internal.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A question put to several methods. A size or metric that the kind of problem lacks is 0 or empty.
 *
 * @param kind the family of algorithms that answer it, such as {@code knn}
 * @param data a generator's name or a file's path
 * @param params the parameters that change the answer
 */
public record Problem(
    String kind,
    String data,
    int n,
    int queries,
    int dim,
    int k,
    String metric,
    Map<String, String> params) {
  /** The parameter of a kNN problem whose queries are sent some at a time. */
  public static final String BATCH = "batch";

  public Problem {
    params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
  }

  /** Returns the settings that apply, by name, in the order that people read them. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("data", data);
    settings.put("n", Integer.toString(n));
    settings.put("queries", Integer.toString(queries));
    settings.put("dim", Integer.toString(dim));
    settings.put("k", Integer.toString(k));
    settings.put("metric", metric);
    settings.values().removeIf(value -> value.isEmpty() || value.equals("0"));
    settings.putAll(params);
    return settings;
  }

  /** Returns how many queries are sent at a time, unless it is all of them. */
  public Optional<Integer> batch() {
    return Optional.ofNullable(params.get(BATCH))
        .filter(size -> kind.equals("knn"))
        .map(Integer::valueOf);
  }

  public Problem withoutParam(String name) {
    Map<String, String> rest = new TreeMap<>(params);
    rest.remove(name);
    return new Problem(kind, data, n, queries, dim, k, metric, rest);
  }

  public Problem withQueries(int other) {
    return new Problem(kind, data, n, other, dim, k, metric, params);
  }

  public Problem withData(String other) {
    return new Problem(kind, other, n, queries, dim, k, metric, params);
  }

  public Problem withN(int other) {
    return new Problem(kind, data, other, queries, dim, k, metric, params);
  }

  public Problem withMetric(String other) {
    return new Problem(kind, data, n, queries, dim, k, other, params);
  }

  /** Returns whether this is the other problem with no size made smaller. */
  public boolean atLeastAsLargeAs(Problem other) {
    return kind.equals(other.kind)
        && data.equals(other.data)
        && metric.equals(other.metric)
        && params.equals(other.params)
        && n >= other.n
        && queries >= other.queries
        && dim >= other.dim
        && k >= other.k;
  }
}
