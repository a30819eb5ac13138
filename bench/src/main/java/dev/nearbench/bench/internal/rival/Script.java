package dev.nearbench.bench.internal.rival;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One of the Python modules beside this class, and the library or program that it needs. */
record Script(String module, String library) {
  private static final String PYTHON =
      Objects.requireNonNullElse(System.getenv("NEARBENCH_PYTHON"), "python3");
  private static final Map<String, Optional<String>> UNSUPPORTED_REASONS =
      new ConcurrentHashMap<>();

  /** Returns what is missing on this machine. */
  Optional<String> unsupportedReason() {
    return UNSUPPORTED_REASONS.computeIfAbsent(library, name -> probe());
  }

  ProcessBuilder process(String name, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(PYTHON, "-B", "-m", name), Stream.of(arguments)).toList());
    try {
      // Python can import from a jar. It searches the working directory first, so move away from
      // the user's.
      Path classes =
          Path.of(Script.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      builder.directory(classes.resolveSibling(".").toFile());
      builder
          .environment()
          .merge(
              "PYTHONPATH",
              classes.resolve(Script.class.getPackageName().replace('.', '/')).toString(),
              (theirs, ours) -> ours + File.pathSeparator + theirs);
      // The launcher preloads a library that is only for the JVM.
      builder
          .environment()
          .computeIfPresent(
              "LD_PRELOAD", (key, libraries) -> libraries.replaceFirst("^[^:]*libjsig.so:?", ""));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    return builder;
  }

  private Optional<String> probe() {
    try {
      Process process =
          process("installed", library)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      return process.onExit().join().exitValue() == 0
          ? Optional.empty()
          : Optional.of(
              library
                  + " or NumPy is not installed for "
                  + PYTHON
                  + "; install it, or name another Python in NEARBENCH_PYTHON");
    } catch (IOException e) {
      return Optional.of(
          PYTHON + " cannot be started; install it, or name a Python in NEARBENCH_PYTHON");
    }
  }
}
