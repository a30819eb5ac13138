package dev.nearbench.bench.internal.fork;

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

/** What an exception in a fork means for a cell. */
public record Failure(Status status, String reason) {
  public static Failure of(Throwable thrown) {
    List<Throwable> chain = chain(thrown).toList();
    for (Throwable cause : chain) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof WrongAnswerException) {
        return new Failure(Status.WRONG, message);
      } else if (cause instanceof DeviceMemoryException) {
        return new Failure(Status.OUT_OF_MEMORY, message);
      } else if (cause instanceof OutOfMemoryError) {
        return new Failure(Status.OUT_OF_MEMORY, "the Java heap is full; raise --heap");
      } else if (cause instanceof UnsupportedOperationException) {
        return new Failure(Status.UNSUPPORTED, message);
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    return new Failure(
        Status.FAILED,
        requireNonNullElse(root.getMessage(), root.toString()).lines().findFirst().orElse(""));
  }

  /** Returns the cell's result, which names the forks' log where that says more. */
  public CellResult resultOf(Cell cell, Path log) {
    return CellResult.hole(
        cell, status, status == Status.FAILED ? reason + "; see " + log : reason);
  }

  /** JMH hands a fork's exceptions over as suppressed ones. */
  private static Stream<Throwable> chain(Throwable thrown) {
    return Stream.concat(
        Stream.of(thrown),
        Stream.concat(Stream.ofNullable(thrown.getCause()), Arrays.stream(thrown.getSuppressed()))
            .flatMap(Failure::chain));
  }
}
