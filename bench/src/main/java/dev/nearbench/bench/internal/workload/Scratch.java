package dev.nearbench.bench.internal.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The folder for a fork's temporary files, which the harness removes however the fork ends. */
public final class Scratch {
  private static final String PROPERTY = "nearbench.scratch";

  private Scratch() {}

  /** Returns the flag that gives a fork its folder. */
  public static String jvmArgument(Path folder) {
    return "-D" + PROPERTY + "=" + folder;
  }

  /** Makes an empty folder, in a fork. */
  public static Path newFolder() throws IOException {
    return Files.createTempDirectory(Path.of(System.getProperty(PROPERTY)), "");
  }

  /** Deletes a folder with all that it holds, if it exists. */
  public static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
