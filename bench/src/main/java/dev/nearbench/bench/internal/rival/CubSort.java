package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.sort.SortFamily;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.Scratch;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.sort.SortReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of CUB's sorts, which {@code cub_sort.py} runs and times, on the problems of {@link
 * SortFamily}.
 */
final class CubSort implements Family {
  private static final BundledModule MODULE = new BundledModule("cub_sort", "nvcc");

  private final SortFamily base = new SortFamily();
  private final Algorithm algorithm;

  CubSort(String name, String summary) {
    algorithm =
        new Algorithm(
                name, summary, MODULE.needs(), false, List.of(SortFamily.KEYS, SortFamily.VALUES))
            .only(List.of("cuda"));
  }

  @Override
  public String kind() {
    return base.kind();
  }

  @Override
  public List<Algorithm> algorithms() {
    return List.of(algorithm);
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return base.withDefaults(asked, inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return base.unsupportedReason(problem).or(MODULE::unsupportedReason);
  }

  @Override
  public CostEstimate cost(Cell cell) {
    return base.cost(cell);
  }

  @Override
  public Optional<RunInfo.Library> library() {
    return MODULE.described(algorithm.name()).flatMap(Program.Described::library);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new Sorting(cell, SortFamily.input(cell, inputs));
  }

  private static final class Sorting implements SingleCallWorkload {
    private final Cell cell;
    private final HostKeys input;
    private @Nullable PluginProcess process;
    private Path folder = Path.of("");

    Sorting(Cell cell, HostKeys input) {
      this.cell = cell;
      this.input = input;
    }

    @Override
    public Serializable reference() {
      return SortReference.answer(input);
    }

    @Override
    public Output run(Backend backend, boolean resident, Stopwatch watch) {
      PluginProcess running = process == null ? start() : process;
      process = running;
      List<String> scope = List.of("scope " + (resident ? Span.RESIDENT : Span.END_TO_END));
      watch.addMeasured(Span.TOTAL, running.times(running.ask("sort", scope), 1).get(0));
      return Output.exact(
          reference -> {
            running.ask("save", scope);
            HostKeys output = HostKeys.allocate(input.type(), input.size(), input.hasValues());
            forEachArray(output, ArrayFiles::read);
            SortReference.check(input, output, (Long) reference, true);
          });
    }

    @Override
    public void close() {
      if (process != null) {
        process.close();
      }
    }

    private PluginProcess start() {
      try {
        folder = Scratch.newFolder();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      forEachArray(input, ArrayFiles::write);
      List<String> settings = new ArrayList<>(Program.placeOf(cell));
      settings.addAll(List.of("type " + Parameter.word(input.type()), "folder " + folder));
      PluginProcess started = MODULE.program().start(cell);
      started.ask("load", settings);
      return started;
    }

    private void forEachArray(HostKeys keys, FileStep step) {
      try {
        step.run(folder.resolve("keys"), keys.keys());
        if (keys.values() != null) {
          step.run(folder.resolve("values"), keys.values());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @FunctionalInterface
  private interface FileStep {
    void run(Path file, Object array) throws IOException;
  }
}
