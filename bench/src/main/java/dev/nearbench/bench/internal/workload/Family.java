package dev.nearbench.bench.internal.workload;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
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

  /** Returns what is equal for cells that have the same {@link Workload#reference}. */
  default Object referenceKey(Cell cell) {
    return cell.problem();
  }

  /** Returns what is equal for cells that one {@link Workload#build} serves. */
  default Object buildKey(Cell cell) {
    return cell;
  }

  /** Returns the outside library that does the work, if it is installed. */
  default Optional<RunInfo.Library> library() {
    return Optional.empty();
  }

  /** Makes the input of a cell, and of any that share its build. */
  Workload workload(Cell cell, Inputs inputs);
}
