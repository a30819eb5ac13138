package dev.nearbench.bench.internal.rival;

import dev.nearbench.Metric;
import dev.nearbench.bench.internal.workload.MethodStoppedException;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.RunInfo;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A program that serves kNN methods, and what it says of them when asked.
 *
 * @param name what messages call it
 */
record Program(String name, List<String> command) {
  static final String PYTHON =
      Objects.requireNonNullElse(System.getenv("NEARBENCH_PYTHON"), "python3");

  private static final Duration DESCRIBE_LIMIT = Duration.ofSeconds(60);

  /** One of its methods. */
  record Described(
      MethodDescription method, Optional<RunInfo.Library> library, boolean hasResidentScope) {}

  /** Returns the Python host beside this class, running a user's file or a bundled module. */
  static Program python(String name, String fileOrModule) {
    try {
      // Python can run a folder of a jar.
      Path classes =
          Path.of(Program.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      Path host = classes.resolve(Program.class.getPackageName().replace('.', '/'));
      return new Program(name, List.of(PYTHON, "-B", host.toString(), fileOrModule));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  PluginProcess start(Cell cell) {
    return new PluginProcess(cell.method().algorithm(), command, threads(cell), true);
  }

  /** Returns the settings that tell a program which method to run, and where. */
  static List<String> placeOf(Cell cell) {
    BackendName backend = BackendName.parse(cell.method().backend());
    return List.of(
        "method " + cell.method().algorithm(),
        "backend " + backend.family(),
        "device " + backend.ordinal(),
        "threads " + threads(cell));
  }

  /** A method on a device may use all the host's cores, as ours do. */
  private static int threads(Cell cell) {
    return BackendName.isJava(cell.method().backend())
        ? Math.max(1, cell.method().threads())
        : Runtime.getRuntime().availableProcessors();
  }

  /**
   * Runs the program to learn its methods.
   *
   * @throws IllegalArgumentException with the program's own message, if it fails
   */
  List<Described> describe() {
    List<List<PluginProcess.Reply>> methods = new ArrayList<>();
    try (PluginProcess process = new PluginProcess(name, command, 1, false)) {
      process.killAfter(DESCRIBE_LIMIT);
      for (PluginProcess.Reply line : process.ask("describe", List.of())) {
        if (line.key().equals("name")) {
          methods.add(new ArrayList<>());
        } else if (methods.isEmpty()) {
          throw new IllegalArgumentException(
              name + " must give a name before '" + line.key() + "'");
        }
        methods.get(methods.size() - 1).add(line);
      }
    } catch (MethodStoppedException | IllegalStateException | UnsupportedOperationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    return methods.stream().map(Program::described).toList();
  }

  private static Described described(List<PluginProcess.Reply> lines) {
    List<String> keys =
        List.of(
            "name",
            "exact",
            "backend",
            "metric",
            "build-parameter",
            "search-parameter",
            "effort",
            "library",
            "no-simd",
            "resident");
    Map<String, List<String>> values = new HashMap<>();
    for (PluginProcess.Reply line : lines) {
      values
          .computeIfAbsent(
              Spelling.oneOf("word of a description", line.key(), keys), key -> new ArrayList<>())
          .add(line.value());
    }
    Function<String, List<String>> all = key -> values.getOrDefault(key, List.of());
    MethodDescription method =
        new MethodDescription(
            all.apply("name").get(0),
            values.containsKey("exact"),
            values.getOrDefault("backend", List.of("cpu-serial")),
            all.apply("metric").stream().map(metric -> Metric.parse(metric).toString()).toList(),
            defaults(all.apply("build-parameter")),
            defaults(all.apply("search-parameter")),
            all.apply("effort").stream().findFirst());
    return new Described(
        method,
        all.apply("library").stream()
            .findFirst()
            .map(version -> new RunInfo.Library(version, values.containsKey("no-simd"))),
        values.containsKey("resident"));
  }

  private static Map<String, String> defaults(List<String> lines) {
    Map<String, String> defaults = new TreeMap<>();
    lines.stream()
        .map(PluginProcess.Reply::of)
        .forEach(each -> defaults.put(each.key(), each.value()));
    return defaults;
  }
}
