package dev.nearbench.reports.internal.model;

import static java.util.Comparator.comparingDouble;

import java.util.Optional;

/** What a speed-up is measured against. It always comes from the same run and the same problem. */
public enum Baseline {
  SERIAL("cpu-serial"),
  PARALLEL("cpu-parallel"),
  BEST_CPU("best CPU");

  private final String title;

  Baseline(String title) {
    this.title = title;
  }

  /**
   * Returns how many times as fast as this baseline a result is, if both were measured. An unsteady
   * candidate might have been the fastest, so no slower one takes its place.
   */
  public Optional<Estimate> speedUp(Run run, CellResult result, Span span) {
    if (run.results().stream()
        .anyMatch(other -> other.status() == Status.UNSTEADY && isCandidate(run, other, result))) {
      return Optional.empty();
    }
    return result
        .time(span)
        .flatMap(
            time ->
                run.results().stream()
                    .filter(other -> isCandidate(run, other, result))
                    .flatMap(other -> other.time(span).stream())
                    .min(comparingDouble(Estimate::median))
                    .map(
                        baseline ->
                            baseline.equals(time) ? new Estimate(1, 1, 1) : baseline.over(time)));
  }

  private boolean isCandidate(Run run, CellResult candidate, CellResult result) {
    if (!candidate.cell().problem().equals(result.cell().problem())) {
      return false;
    }
    Method theirs = candidate.cell().method();
    Method ours = result.cell().method();
    if (this == BEST_CPU) {
      return run.info().machine().onCpu(theirs.backend())
          && candidate.recallOrOne() >= result.recallOrOne();
    }
    // A GPU's cell may carry parameters that mean nothing on a CPU.
    return theirs.backend().equals(title)
        && theirs.algorithm().equals(ours.algorithm())
        && ours.params().entrySet().containsAll(theirs.params().entrySet());
  }

  @Override
  public String toString() {
    return title;
  }
}
