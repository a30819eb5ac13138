package dev.nearbench.bench.internal.fork;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * JMH's view of any cell. One operation is a call in each scope, with its untimed copies; the times
 * that are reported reach JMH through {@link SpanProfiler}.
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

  /** The cell in words, for readers of JMH's own files. */
  @Param("")
  public String cell;

  /** The path of the {@link ForkRequest}. */
  @Param("")
  public String job;

  private ForkedCell forkedCell;

  @Setup
  public void open() throws IOException {
    forkedCell = new ForkedCell(new ObjectMapper().readValue(new File(job), ForkRequest.class));
  }

  @Benchmark
  public void call() {
    forkedCell.call();
  }

  @TearDown
  public void check() throws IOException, ClassNotFoundException {
    forkedCell.finish();
  }
}
