package dev.nearbench.reports.internal.model;

import java.util.Map;
import java.util.TreeMap;

/**
 * The unit of measurement: one method on one problem.
 *
 * @param label the study's name for the case, or empty
 */
public record Cell(String label, Problem problem, Method method) {
  /** Returns the parameters of the problem and the method together. */
  public Map<String, String> params() {
    Map<String, String> params = new TreeMap<>(problem.params());
    params.putAll(method.params());
    return params;
  }

  /** Returns the settings of the problem, then those of the method. */
  public Map<String, String> settings() {
    Map<String, String> settings = problem.settings();
    settings.putAll(method.settings());
    return settings;
  }

  /** Returns the same measurement under another label. */
  public Cell withLabel(String other) {
    return new Cell(other, problem, method);
  }
}
