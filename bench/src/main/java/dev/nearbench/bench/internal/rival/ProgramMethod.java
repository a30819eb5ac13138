package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.bench.internal.knn.QueryBatches;
import dev.nearbench.bench.internal.workload.Scratch;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A kNN method in another process. It times itself, so no time includes a pipe or a file. */
final class ProgramMethod implements KnnMethod {
  private final Program program;
  private final Cell cell;
  private final Map<String, String> buildParams;
  private final boolean hasResidentScope;
  private final double maxRepeatedBuildMs;
  private final IdentityHashMap<Points, Path> files = new IdentityHashMap<>();
  private @Nullable PluginProcess process;
  private @Nullable Path folder;
  private OptionalLong bytes = OptionalLong.empty();
  private int maxEffort = Integer.MAX_VALUE;

  ProgramMethod(
      Program program,
      Cell cell,
      Map<String, String> buildParams,
      boolean hasResidentScope,
      boolean repeatsQuickBuilds) {
    this.program = program;
    this.cell = cell;
    this.buildParams = buildParams;
    this.hasResidentScope = hasResidentScope;
    maxRepeatedBuildMs = repeatsQuickBuilds ? QUICK_BUILD_MS : 0;
  }

  @Override
  public double maxRepeatedBuildMs() {
    return maxRepeatedBuildMs;
  }

  @Override
  public boolean hasResidentScope() {
    return hasResidentScope;
  }

  @Override
  public Index build(Backend backend, Points data, boolean resident, Stopwatch watch) {
    PluginProcess running = process == null ? program.start(cell) : process;
    process = running;
    List<String> settings = new ArrayList<>(Program.placeOf(cell));
    settings.addAll(
        List.of(
            "metric " + cell.problem().metric(),
            "n " + data.size(),
            "dim " + data.dim(),
            "data " + fileOf(data)));
    settings.addAll(settings(buildParams, resident));
    List<PluginProcess.Reply> reply = running.ask("build", settings);
    watch.addMeasured(Span.BUILD, running.times(reply, 1).get(0));
    // A later build reuses freed memory, so its process hardly grows.
    if (bytes.isEmpty()) {
      bytes = running.numbers(reply, "bytes").stream().mapToLong(Double::longValue).findFirst();
    }
    maxEffort =
        running.numbers(reply, "max-effort").stream()
            .mapToInt(most -> Math.max(1, most.intValue()))
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    return new Built(running);
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }

  private static List<String> settings(Map<String, String> params, boolean resident) {
    List<String> settings = new ArrayList<>();
    settings.add("scope " + (resident ? Span.RESIDENT : Span.END_TO_END));
    params.forEach((name, value) -> settings.add("parameter " + name + " " + value));
    return settings;
  }

  private Path fileOf(Points points) {
    return files.computeIfAbsent(
        points,
        unused -> {
          try {
            folder = folder == null ? Scratch.newFolder() : folder;
            Path file = folder.resolve("points-" + files.size());
            ArrayFiles.write(file, SourcePoints.arrayOf(points));
            return file;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** The program's latest index, which its next build or its end releases. */
  private final class Built implements Index {
    private final PluginProcess running;

    Built(PluginProcess running) {
      this.running = running;
    }

    @Override
    public Found search(Request request, boolean resident, Stopwatch watch) {
      QueryBatches queries = request.queries();
      Path asked = fileOf(queries.all());
      Path found = asked.resolveSibling("ids");
      List<String> settings =
          new ArrayList<>(
              List.of(
                  "queries " + asked,
                  "count " + queries.all().size(),
                  "k " + request.k(),
                  "batch " + queries.size(),
                  "ids " + found));
      settings.addAll(settings(request.params(), resident));
      try {
        Files.deleteIfExists(found);
        running
            .times(running.ask("search", settings), queries.batches().size())
            .forEach(ms -> watch.addMeasured(Span.QUERY, ms));
        int[] ids = new int[queries.all().size() * request.k()];
        ArrayFiles.read(found, ids);
        return new Ids(ids);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public int maxEffort() {
      return maxEffort;
    }

    @Override
    public void close() {
      // The program holds one index at a time.
    }

    @Override
    public OptionalLong closeAndMeasure() {
      return bytes;
    }
  }
}
