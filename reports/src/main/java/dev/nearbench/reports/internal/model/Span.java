package dev.nearbench.reports.internal.model;

/** What a time covers: a phase of the work, with or without the transfers. */
public record Span(String phase, String scope) {
  public static final String RESIDENT = "resident";
  public static final String END_TO_END = "end-to-end";
  public static final String BUILD = "build";
  public static final String INSERT = "insert";
  public static final String QUERY = "query";
  public static final String GRAPH = "graph";
  public static final String ASSIGN = "assign";
  public static final String TOTAL = "total";

  /** The median and the 99th percentile of the times of single batches of queries. */
  public static final String P50 = "p50";

  public static final String P99 = "p99";

  /** All of the work, from Java arrays to Java arrays. */
  public static final Span WHOLE = new Span(TOTAL, END_TO_END);

  @Override
  public String toString() {
    return phase + ", " + scope;
  }
}
