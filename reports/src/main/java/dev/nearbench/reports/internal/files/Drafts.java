package dev.nearbench.reports.internal.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Writes by renaming, so that a kill or a full disk leaves the old file or the new one. */
public final class Drafts {
  private Drafts() {}

  /** Fills a file that is not yet in its place. */
  @FunctionalInterface
  public interface Content {
    void write(Path draft) throws IOException;
  }

  /** A draft's name is hidden, so one that a kill leaves does not make its folder look taken. */
  public static Path write(Path file, Content content) throws IOException {
    Path draft =
        file.resolveSibling("." + file.getFileName() + "." + ProcessHandle.current().pid());
    Files.createDirectories(Objects.requireNonNull(draft.toAbsolutePath().getParent()));
    // Ctrl-C ends the JVM without running any finally block.
    draft.toFile().deleteOnExit();
    try {
      content.write(draft);
      return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(file.toString());
    } catch (IOException | UncheckedIOException e) {
      // The system's message for a full disk names no file.
      Throwable cause =
          e instanceof UncheckedIOException ? Objects.requireNonNull(e.getCause()) : e;
      throw new IOException("cannot write " + file + ": " + cause.getMessage(), e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
