package dev.nearbench.internal;

import java.nio.file.Path;

/** The folder of all that can be made or fetched again: compiled kernels and standard data sets. */
public final class CacheFolder {
  private CacheFolder() {}

  public static Path path() {
    String chosen = System.getenv("NEARBENCH_CACHE");
    return chosen != null
        ? Path.of(chosen)
        : Path.of(System.getProperty("user.home"), ".cache", "nearbench");
  }
}
