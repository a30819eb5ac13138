package dev.nearbench.bench.internal.workload;

import java.util.List;

/**
 * An algorithm as users name it.
 *
 * @param steps whether it marks named steps, which are then timed too
 */
public record Algorithm(
    String name, String summary, String limits, boolean steps, List<Parameter> parameters) {}
