package dev.nearbench.bench.internal.workload;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Optional;

/** A kind of problem, and the algorithms that answer it. */
public interface Family {
  /** Returns the kind, as {@link Problem#kind} holds it. */
  String kind();

  List<Algorithm> algorithms();

  /**
   * Returns the problem that a study asks for, with defaults for what it left at 0 or empty, and
   * without the settings that this family lacks.
   *
   * @throws IllegalArgumentException if a setting is not valid
   */
  Problem withDefaults(Problem asked, Inputs inputs);

  /** Returns why a problem's sizes cannot go together, as happens at the corners of a sweep. */
  Optional<String> unsupportedReason(Problem problem);

  /** Returns lower bounds on the bytes that a cell moves and the multiply-adds that it does. */
  CostEstimate cost(Cell cell);

  /** Makes a cell's input. */
  Workload workload(Cell cell, Inputs inputs);
}
