package dev.nearbench.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file so that it appears whole or not at all, and an older one stays until then. */
public final class WholeFiles {
  private WholeFiles() {}

  /** Fills a file that is not yet in its place. */
  @FunctionalInterface
  public interface Draft {
    void write(Path draft) throws IOException;
  }

  public static void write(Path file, Draft content) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".partial");
    try {
      content.write(draft);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
