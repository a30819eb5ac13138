package dev.nearbench.bench.internal.harness;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.DeviceMemoryException;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Status;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Maps the exception that a fork threw to its cell's status. */
final class ForkFailures {
  private ForkFailures() {}

  static CellResult of(Cell cell, Throwable thrown, Path log) {
    List<Throwable> chain = chain(thrown).toList();
    for (Throwable cause : chain) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof WrongAnswerException) {
        return CellResult.hole(cell, Status.WRONG, message);
      } else if (cause instanceof DeviceMemoryException) {
        return CellResult.hole(cell, Status.OUT_OF_MEMORY, message);
      } else if (cause instanceof OutOfMemoryError) {
        return CellResult.hole(cell, Status.OUT_OF_MEMORY, "the Java heap is full; raise --heap");
      } else if (cause instanceof UnsupportedOperationException) {
        return CellResult.hole(cell, Status.UNSUPPORTED, message);
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    String reason =
        requireNonNullElse(root.getMessage(), root.toString()).lines().findFirst().orElse("");
    return CellResult.hole(cell, Status.FAILED, reason + "; see " + log);
  }

  /** JMH hands a fork's exceptions over as suppressed ones. */
  private static Stream<Throwable> chain(Throwable thrown) {
    return Stream.concat(
        Stream.of(thrown),
        Stream.concat(Stream.ofNullable(thrown.getCause()), Arrays.stream(thrown.getSuppressed()))
            .flatMap(ForkFailures::chain));
  }
}
