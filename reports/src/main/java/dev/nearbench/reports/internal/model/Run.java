package dev.nearbench.reports.internal.model;

import java.util.List;

/**
 * A run and the results that it has so far.
 *
 * @param name what tells it from the other runs of a report
 */
public record Run(String name, RunInfo info, List<CellResult> results) {}
