package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.knn.KnnInput;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Loads users' {@link KnnPlugin}s. */
public final class Plugins {
  private static final List<String> BACKENDS =
      List.of("cpu-serial", "cpu-parallel", "cuda", "opencl");

  private Plugins() {}

  /** Returns the plugins of some jars, which see each other. */
  public static List<Rival> load(List<Path> jars) throws MalformedURLException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      if (!Files.isRegularFile(jar)) {
        throw new IllegalArgumentException("--plugin is " + jar + "; name a jar that exists");
      }
      urls.add(jar.toUri().toURL());
    }
    try {
      ClassLoader loader =
          new URLClassLoader(urls.toArray(URL[]::new), KnnPlugin.class.getClassLoader());
      List<Rival> found =
          ServiceLoader.load(KnnPlugin.class, loader).stream()
              .map(entry -> rival(entry.get()))
              .toList();
      if (found.isEmpty() && !jars.isEmpty()) {
        throw new IllegalArgumentException(
            jars
                + " has no plugin; name its class in META-INF/services/"
                + KnnPlugin.class.getName());
      }
      return found;
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new IllegalArgumentException(
          "cannot load a plugin from "
              + jars
              + ": "
              + e
              + (e.getCause() == null ? "" : " (" + e.getCause() + ")"),
          e);
    }
  }

  private static Rival rival(KnnPlugin plugin) {
    String name = plugin.name();
    if (!name.matches("[a-z][a-z0-9-]*")) {
      throw new IllegalArgumentException(
          "a plugin is named '" + name + "'; use lower-case letters, digits and hyphens");
    }
    plugin.backends().forEach(backend -> Spelling.oneOf("backend of " + name, backend, BACKENDS));
    List<Parameter> parameters =
        new TreeMap<>(plugin.parameters())
            .entrySet().stream()
                .map(
                    entry ->
                        new Parameter(
                            entry.getKey(),
                            Parameter.Role.METHOD,
                            entry.getValue(),
                            "",
                            UnaryOperator.identity()))
                .toList();
    return new Rival(
        new KnnFamily(),
        new Algorithm(name, "a plugin", "", false, parameters).only(plugin.backends()),
        problem -> Optional.empty(),
        Rival.knnCosts(false),
        (cell, inputs) -> new PluginWorkload(KnnInput.of(cell, inputs), plugin));
  }

  /** Builds a plugin's index and searches it once, from and to Java arrays. */
  record PluginWorkload(KnnInput input, KnnPlugin plugin) implements Workload {
    @Override
    public Serializable reference() {
      return input.reference();
    }

    @Override
    public boolean hasResidentScope() {
      return false;
    }

    @Override
    public Output run(Backend backend, boolean resident, Stopwatch watch) {
      Cell cell = input.cell();
      try (KnnPlugin.Index index =
          watch.time(
              Span.BUILD,
              () -> plugin.build(backend, input.data(), input.metric(), cell.method().params()))) {
        int[] ids = watch.time(Span.QUERY, () -> index.search(input.queries(), cell.problem().k()));
        return reference -> input.checkIds(ids, plugin.exact(), reference);
      }
    }
  }
}
