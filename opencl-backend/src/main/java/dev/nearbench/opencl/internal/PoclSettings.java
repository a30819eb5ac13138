package dev.nearbench.opencl.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Sets, in this process, the environment variables that PoCL needs beside a JVM. It reads them when
 * it starts, and has no other way to be configured. A value that the user has set is kept.
 */
final class PoclSettings {
  private static final System.Logger LOG = System.getLogger(PoclSettings.class.getName());

  private static boolean applied;

  private PoclSettings() {}

  /** Call before the first use of OpenCL. */
  static synchronized void apply() {
    if (applied || Platform.isWindows()) {
      return;
    }
    applied = true;
    // PoCL's handler skips the faulting instruction, so Java's 1 / 0 would not throw.
    setDefault("POCL_SIGFPE_HANDLER", "0");
    if (System.getenv("POCL_CACHE_DIR") == null && !canWrite(usualCache())) {
      useTemporaryCache();
    }
  }

  private static Path usualCache() {
    String caches = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return caches.isEmpty()
        ? Path.of(System.getenv().getOrDefault("HOME", "/tmp"), ".cache", "pocl", "kcache")
        : Path.of(caches, "pocl", "kcache");
  }

  /** Tries it out in the folder, or in the nearest one above it that exists. */
  private static boolean canWrite(Path folder) {
    Path parent = folder.toAbsolutePath().getParent();
    if (parent != null && !Files.exists(folder)) {
      return canWrite(parent);
    }
    try {
      Files.delete(Files.createTempFile(folder, ".nearbench", null));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Without a cache that it can write, as under a read-only home folder, PoCL offers no device. */
  private static void useTemporaryCache() {
    try {
      Path cache = Files.createTempDirectory("nearbench-pocl");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(cache)));
      setDefault("POCL_CACHE_DIR", cache.toString());
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "PoCL, if installed, has no cache and will not start", e);
    }
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      LOG.log(System.Logger.Level.DEBUG, "could not delete " + folder, e);
    }
  }

  private static void setDefault(String name, String value) {
    NativeLibrary.getProcess().getFunction("setenv").invokeInt(new Object[] {name, value, 0});
  }
}
