package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.Metric;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.cli.ColumnFlags;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.io.internal.write.ResultTable;
import dev.nearbench.io.internal.write.ResultWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The base of {@code knn}, {@code radius}, {@code cluster} and {@code kmeans}, which work on a
 * user's files.
 */
abstract class PointsCommand extends Subcommand {
  @Option(names = "--algorithm", paramLabel = "A", description = "Default: the fastest exact one.")
  private @Nullable String algorithm;

  @Option(
      names = "--backend",
      paramLabel = "B",
      description =
          "Default: cuda, else an OpenCL GPU, else cpu-parallel. knn and radius take several: cuda:0+cuda:1, cuda:all.")
  private @Nullable String backend;

  @Option(
      names = "--device-memory",
      paramLabel = "SIZE",
      description = DeviceParameters.MEMORY_FLAG)
  private @Nullable String deviceMemory;

  @Option(
      names = "--param",
      split = ",",
      paramLabel = "name=v",
      description = "A parameter of the algorithm.")
  private List<String> params = new ArrayList<>();

  @Mixin private ColumnFlags columnFlags = new ColumnFlags();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "CSV, or by its name .npy or .ivecs. Default: CSV on standard output.")
  private @Nullable Path out;

  /** An algorithm with the parameters that the user gave it. */
  record Choice(String algorithm, Map<String, String> params) {}

  /**
   * Returns the algorithm that the user named, or else the first of the preferred ones that has the
   * user's parameters. A name may leave out its family's kind, as kd-tree does for kd-tree-radius.
   */
  final Choice choose(Family family, List<String> preferred) {
    Map<String, Algorithm> known = new LinkedHashMap<>();
    family
        .algorithms()
        .forEach(each -> known.put(each.name().replace("-" + family.kind(), ""), each));
    Map<String, List<String>> values = ParamFlags.parse(params);
    values.keySet().removeAll(ownParameters());
    Set<String> given = values.keySet();
    Function<String, Algorithm> named =
        name ->
            Objects.requireNonNull(
                known.get(
                    Spelling.oneOf(
                        family.kind() + " algorithm",
                        name.replace("-" + family.kind(), ""),
                        known.keySet())));
    Algorithm chosen =
        algorithm != null
            ? named.apply(algorithm)
            : preferred.stream()
                .map(named)
                .filter(
                    each ->
                        each.parameters().stream().map(Parameter::name).toList().containsAll(given))
                .findFirst()
                .orElseGet(() -> named.apply(preferred.get(0)));
    for (String name : given) {
      Predicate<Algorithm> has =
          each -> each.parameters().stream().anyMatch(parameter -> parameter.name().equals(name));
      Optional<Algorithm> owner = known.values().stream().filter(has).findFirst();
      if (!has.test(chosen) && owner.isPresent()) {
        throw new IllegalArgumentException(
            chosen.name()
                + " has no parameter '"
                + name
                + "'; it is for --algorithm "
                + owner.get().name());
      }
    }
    return new Choice(chosen.name(), ParamFlags.single(values, chosen));
  }

  /** Returns the parameters that the command itself reads, whatever the algorithm. */
  List<String> ownParameters() {
    return List.of();
  }

  /** Returns whether the work can be spread over several devices. */
  boolean sharesDevices() {
    return false;
  }

  /** Returns the values that {@code --param} gives one of those. */
  final List<String> valuesOf(String parameter) {
    return ParamFlags.parse(params).getOrDefault(parameter, List.of());
  }

  /** Returns whether the user left the algorithm to the command, and gave no parameter of one. */
  final boolean mayChooseFreely() {
    List<String> anyAlgorithms =
        List.of(
            DeviceParameters.SCRATCH.name(),
            DeviceParameters.MEMORY.name(),
            DeviceParameters.TENSOR_CORES.name());
    return algorithm == null
        && ParamFlags.parse(params).keySet().stream()
            .allMatch(name -> ownParameters().contains(name) || anyAlgorithms.contains(name));
  }

  /** Opens the backend, and says what is about to run on it. */
  final Backend open(Choice choice, String problem) {
    return open(choice, problem, UnaryOperator.identity());
  }

  final Backend open(Choice choice, String problem, UnaryOperator<BackendOptions> changes) {
    Backend opened = openQuietly(choice, changes);
    announce(choice, opened, problem);
    return opened;
  }

  final Backend openQuietly(Choice choice, UnaryOperator<BackendOptions> changes) {
    Map<String, String> settings = new HashMap<>(choice.params());
    if (deviceMemory != null) {
      settings.put(DeviceParameters.MEMORY.name(), deviceMemory);
    }
    if (backend != null && BackendName.isGroup(backend) && !sharesDevices()) {
      throw new IllegalArgumentException(
          "--backend is "
              + backend
              + ", but "
              + choice.algorithm()
              + " runs on one device; name one");
    }
    BackendOptions options = changes.apply(DeviceParameters.options(0, settings));
    return backend == null ? Backends.best(options) : Backends.open(backend, options);
  }

  final void announce(Choice choice, Backend opened, String problem) {
    err()
        .println(
            choice.algorithm()
                + " on "
                + opened.name()
                + " ("
                + opened.device().name()
                + "): "
                + problem);
  }

  /** Refuses, before any work is done, an output that cannot or must not be written. */
  final void checkOutput(List<Path> inputs) throws IOException {
    if (out != null) {
      ResultFile.check("--out", out, inputs);
      ResultFile.checkAnswerFormat("--out", out);
    }
  }

  final boolean writesCsv() {
    return out == null || ResultFile.isCsv(out);
  }

  Columns columns() {
    return columnFlags.columns();
  }

  final Dataset load(Path file, Optional<Path> queries, Optional<Metric> metric) {
    return Dataset.load(file, queries, columns(), metric, err()::println);
  }

  /** Returns the inputs, and the file of {@code --out} if there is one. */
  final List<Path> withOutput(List<Path> inputs) {
    return Stream.concat(inputs.stream(), Stream.ofNullable(out)).toList();
  }

  final void write(ResultTable answer) throws IOException {
    write(answer, Map.of());
  }

  /** Writes the answer, and some more files that must match it. */
  final void write(ResultTable answer, Map<Path, ResultTable> beside) throws IOException {
    try (ResultWriter writer = new ResultWriter()) {
      if (append(writer, answer, beside)) {
        writer.commit();
      }
    }
  }

  /**
   * Writes the next part of them, and returns whether to go on. Standard output may be a closed
   * pipe or a file on a full disk, which the exit status then reports.
   */
  final boolean append(ResultWriter writer, ResultTable answer, Map<Path, ResultTable> beside)
      throws IOException {
    Map<Path, ResultTable> files = new LinkedHashMap<>(beside);
    if (out == null) {
      answer.writeCsv(out());
    } else {
      files.put(out, answer);
    }
    if (out().checkError()) {
      return false;
    }
    writer.append(files);
    return true;
  }
}
