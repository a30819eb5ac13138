package dev.nearbench.bench.internal.fork;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.model.Cell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a fork is asked to do.
 *
 * @param tasks cells that share a build
 * @param notes the file to which each fork adds a line of {@link Notes} for each task
 * @param currentTask the file in which a fork of several tasks keeps the number of the one in hand,
 *     or nothing while it does shared work
 * @param plugins the files of the user's plugins that it needs
 * @param harness the process that the fork must not outlive
 * @param warmUpMs how long it waits for a steady time
 */
public record ForkRequest(
    List<Task> tasks,
    long seed,
    String notes,
    String currentTask,
    List<String> plugins,
    long harness,
    long warmUpMs) {
  /** A cell, and the file of its serialised right answer. */
  public record Task(Cell cell, String reference) {}

  /**
   * What a fork learns of a task outside JMH's iterations.
   *
   * @param warmedUp whether the time was steady before the iterations began
   * @param stepsMs the time of each named step, in one resident call
   * @param failure why the task has no time, though the fork went on
   */
  public record Notes(
      int task,
      boolean warmedUp,
      double compileMs,
      Map<String, Double> stepsMs,
      Map<String, Double> measures,
      @Nullable Failure failure) {
    /** Reads all that the forks have written to a file. */
    public static List<Notes> read(Path file) throws IOException {
      return new ObjectMapper()
          .readerFor(Notes.class)
          .<Notes>readValues(Files.readString(file))
          .readAll();
    }

    void appendTo(Path file) {
      try {
        Files.writeString(
            file, new ObjectMapper().writeValueAsString(this) + "\n", StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(AtomicFiles.naming(file, e));
      }
    }
  }
}
