package dev.nearbench.bench.internal.rival;

import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.RunInfo;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Loads users' kNN methods: from jars, Python files and programs. */
public final class Plugins {
  private Plugins() {}

  /** A user's method, and the files that a fork must load for it. */
  public record Plugin(Family family, List<Path> files) {
    public String name() {
      return family.algorithms().get(0).name();
    }
  }

  /** Returns the methods of some files. The jars among them see each other. */
  public static List<Plugin> load(List<Path> files) throws MalformedURLException {
    List<Path> jars = new ArrayList<>();
    List<Plugin> fromPrograms = new ArrayList<>();
    for (Path file : files) {
      String name = file.toString();
      String absolute = file.toAbsolutePath().toString();
      if (!Files.isRegularFile(file)) {
        throw new IllegalArgumentException(
            "--plugin is " + file + "; name a jar, a .py file or a program that exists");
      } else if (name.endsWith(".py")) {
        fromPrograms.addAll(fromProgram(Program.python(name, absolute), file));
      } else if (Files.isExecutable(file) && !name.matches("(?i).*\\.(jar|zip)")) {
        fromPrograms.addAll(fromProgram(new Program(name, List.of(absolute)), file));
      } else {
        jars.add(file);
      }
    }
    return Stream.concat(fromJars(jars).stream(), fromPrograms.stream()).toList();
  }

  private static List<Plugin> fromProgram(Program program, Path file) {
    List<Program.Described> methods = program.describe();
    if (methods.isEmpty()) {
      throw new IllegalArgumentException(file + " describes no method");
    }
    return methods.stream()
        .map(
            each ->
                plugin(
                    each.method(),
                    each.library(),
                    List.of(file),
                    (cell, params) ->
                        new ProgramMethod(program, cell, params, each.hasResidentScope(), false)))
        .toList();
  }

  private static List<Plugin> fromJars(List<Path> jars) throws MalformedURLException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    try {
      ClassLoader loader =
          new URLClassLoader(urls.toArray(URL[]::new), KnnPlugin.class.getClassLoader());
      List<Plugin> found =
          ServiceLoader.load(KnnPlugin.class, loader).stream()
              .map(entry -> fromJava(entry.get(), jars))
              .toList();
      if (found.isEmpty() && !jars.isEmpty()) {
        throw new IllegalArgumentException(
            jars
                + " has no plugin; name its class in META-INF/services/"
                + KnnPlugin.class.getName()
                + ", or if it is a program, make it executable");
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

  private static Plugin fromJava(KnnPlugin plugin, List<Path> jars) {
    MethodDescription method =
        new MethodDescription(
            plugin.name(),
            plugin.exact(),
            plugin.backends(),
            List.of(),
            plugin.parameters(),
            plugin.searchParameters(),
            plugin.effortParameter());
    // An exact method is compared on its build and query together, often at small sizes.
    double maxRepeatedMs =
        plugin.exact() && plugin.searchParameters().isEmpty() ? KnnMethod.QUICK_BUILD_MS : 0;
    return plugin(
        method,
        Optional.of(plugin.library())
            .filter(name -> !name.isEmpty())
            .map(name -> new RunInfo.Library(name, false)),
        jars,
        (cell, params) ->
            new JavaMethod(
                plugin::build, Metric.parse(cell.problem().metric()), params, maxRepeatedMs));
  }

  private static Plugin plugin(
      MethodDescription description,
      Optional<RunInfo.Library> library,
      List<Path> files,
      BiFunction<Cell, Map<String, String>, KnnMethod> methods) {
    KnnRival.Source source =
        new KnnRival.Source() {
          @Override
          public Optional<RunInfo.Library> library() {
            return library;
          }

          @Override
          public KnnMethod method(Cell cell, Map<String, String> buildParams) {
            return methods.apply(cell, buildParams);
          }
        };
    return new Plugin(new KnnRival(description, "a plugin", "", source), files);
  }
}
