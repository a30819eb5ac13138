package dev.nearbench.spark.internal.job;

import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.spark.internal.scaling.DecisionGraphWorkload;
import dev.nearbench.spark.internal.scaling.ScalingRun;
import dev.nearbench.spark.internal.scaling.ScalingWorkload;
import dev.nearbench.spark.internal.scaling.SelfJoinWorkload;
import dev.nearbench.spark.internal.scaling.UniformPoints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "scaling",
    description = {
      "Times one problem of uniform points on each number of workers, and checks the answers.",
      "'nearbench report DIR' then draws the speed-up."
    },
    showDefaultValues = true,
    footer = {
      "  scaling density-peaks --workers 1,2 --out scaling",
      "  scaling knn --n 20000000 --dim 3 --workers 1,2,4,9 --out scaling"
    })
final class ScalingCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROBLEM", description = "density-peaks, or knn for the self-join.")
  private @Nullable String problem;

  @Option(
      names = "--workers",
      split = ",",
      paramLabel = "W",
      defaultValue = "1,2",
      description = "The numbers of executors, or of threads in local mode.")
  private List<Integer> workers = List.of();

  @Option(names = "--n", paramLabel = "N", description = "The points.")
  private int n = 200_000;

  @Option(names = "--dim", paramLabel = "D", description = "Their coordinates, each from 0 to 1.")
  private int dim = 2;

  @Option(names = "-k", paramLabel = "K", description = "The neighbours of knn.")
  private int k = 10;

  @Option(
      names = "--cutoff",
      paramLabel = "DC",
      description = "The width of density-peaks' Gaussian kernel.")
  private float cutoff = 0.08f;

  @Option(
      names = "--blocks",
      paramLabel = "B",
      description = "The blocks, whatever the number of workers.")
  private int blocks = 36;

  @Option(
      names = "--forks",
      paramLabel = "F",
      description = "How often each number of workers is started and timed.")
  private int forks = 3;

  @Option(
      names = "--warm-ups",
      paramLabel = "I",
      description = "The untimed runs after each start.")
  private int warmUps = 1;

  @Option(names = "--seed", paramLabel = "S", description = "Of the points.")
  private long seed = 1;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new folder on the driver's machine.")
  private @Nullable Path out;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = Objects.requireNonNull(out);
    if (Stream.concat(workers.stream(), Stream.of(n, dim, blocks, forks, warmUps + 1))
        .anyMatch(count -> count < 1)) {
      throw new IllegalArgumentException(
          "--workers, --n, --dim, --blocks and --forks must be at least 1, and --warm-ups at least 0");
    } else if (Files.exists(folder)) {
      throw new IllegalArgumentException(folder + " exists; give --out a new folder");
    }
    UniformPoints uniform = new UniformPoints(n, dim, seed);
    ScalingWorkload workload =
        switch (String.valueOf(problem)) {
          case "knn" -> new SelfJoinWorkload(uniform, k);
          case "density-peaks" -> new DecisionGraphWorkload(uniform, cutoff);
          default ->
              throw new IllegalArgumentException(
                  "unknown problem '" + problem + "'; use density-peaks or knn");
        };
    List<String> command =
        Stream.concat(
                Stream.of("spark-submit", spec.root().name()),
                spec.root().commandLine().getParseResult().originalArgs().stream())
            .toList();
    boolean right =
        new ScalingRun(
                workload, workers.stream().distinct().sorted().toList(), blocks, forks, warmUps)
            .measure(new RunFolder(folder), command, spec.commandLine().getErr());
    return right ? 0 : Job.FAILURE;
  }
}
