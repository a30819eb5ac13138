package dev.nearbench.reports.internal.model;

import dev.nearbench.internal.index.Parameter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One way to answer a problem.
 *
 * @param threads the size of {@code cpu-parallel}'s pool, and 0 on other backends
 * @param params the parameters that change only how the answer is found
 */
public record Method(String algorithm, String backend, int threads, Map<String, String> params) {
  public Method {
    params = Collections.unmodifiableSortedMap(new TreeMap<>(params));
  }

  /** Returns the recall that its effort was tuned to, if it was. */
  public Optional<String> targetRecall() {
    return Optional.ofNullable(params.get(Parameter.RECALL.name()));
  }

  /** Returns whether it compares each query with every point, and so builds no index. */
  public boolean scans() {
    return algorithm.matches("brute-force.*|pytorch(-half)?|sklearn-brute|faiss-flat");
  }

  /** Returns the thread count, where there is one, and the parameters. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    if (threads > 0) {
      settings.put("threads", Integer.toString(threads));
    }
    settings.putAll(params);
    return settings;
  }

  /** Returns the settings that tell this from other methods of its algorithm and backend. */
  public Map<String, String> settingsAmong(Stream<Method> all) {
    return Formats.distinguishing(
        settings(),
        all.filter(other -> other.algorithm.equals(algorithm) && other.backend.equals(backend))
            .map(Method::settings));
  }
}
