package dev.nearbench.reports.internal.files;

import java.io.IOException;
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
    try {
      content.write(draft);
      return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
