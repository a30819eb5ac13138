package dev.nearbench.bench.internal.fork;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.IterationParams;

/**
 * JMH's view of any cells that share a build. One operation is a round of {@link ForkedCells}, with
 * its untimed copies; the times that are reported reach JMH through {@link SpanProfiler}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(
    iterations = CellBenchmark.WARM_UPS,
    time = CellBenchmark.ITERATION_MILLIS,
    timeUnit = TimeUnit.MILLISECONDS)
@Measurement(
    iterations = CellBenchmark.ITERATIONS,
    time = CellBenchmark.ITERATION_MILLIS,
    timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and then calls the set-up.
public class CellBenchmark {
  public static final int WARM_UPS = 1;
  public static final int ITERATIONS = 3;
  public static final int ITERATION_MILLIS = 300;

  /** The first cell in words, for readers of JMH's own files. */
  @Param("")
  public String cell;

  /** The path of the {@link ForkRequest}. */
  @Param("")
  public String job;

  private ForkedCells cells;
  private double iterationMs;

  @Setup
  public void open() throws IOException, ClassNotFoundException {
    cells = new ForkedCells(new ObjectMapper().readValue(new File(job), ForkRequest.class));
  }

  @Setup(Level.Iteration)
  public void startIteration(IterationParams iteration) {
    iterationMs = (double) iteration.getTime().convertTo(TimeUnit.MILLISECONDS);
  }

  /** Each of several cells is called for as long as it would be in an iteration of its own. */
  @Benchmark
  public double call() {
    return cells.round(iterationMs);
  }

  @TearDown
  public void check() {
    cells.finish();
  }
}
