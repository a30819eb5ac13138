package dev.nearbench.spark.internal.scaling;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Provenance;
import dev.nearbench.spark.Vectors;
import dev.nearbench.spark.internal.rdd.ExecutorResources;
import dev.nearbench.spark.internal.rdd.JobSession;
import dev.nearbench.spark.internal.rdd.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * One timed run of a workload, in a Spark session of its own. It is reported as a fork.
 *
 * @param steady whether the previous run took about as long, or no warm-up was wanted
 * @param measures the tasks' time and shuffled bytes, and the task slots of a worker
 * @param checksum a hash of every row of the answer
 * @param wrong an id whose answer is wrong
 * @param machine the hardware of one executor
 */
record TimedSession(
    double ms,
    boolean steady,
    Map<String, Double> measures,
    long checksum,
    Optional<Long> wrong,
    Machine machine) {
  private static final Duration EXECUTOR_TIMEOUT = Duration.ofMinutes(5);
  private static final long POLL_MS = 100;

  /** A run that takes under this share of the previous one's time is one more warm-up. */
  private static final double STEADY_SHARE = 0.8;

  private static final int MAX_EXTRA_WARM_UPS = 8;

  static TimedSession run(
      ScalingWorkload workload, int workers, int blocks, int warmUps, boolean check)
      throws InterruptedException {
    SparkSession session = JobSession.open(configured(workers, blocks));
    try {
      awaitExecutors(session, workers);
      ExecutorResources resources = Settings.of(session).resources();
      JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
      Machine machine =
          context.parallelize(List.of(0), 1).map(any -> machineOf(resources.backend())).first();
      Vectors points = workload.uniform().vectors(session, blocks);
      TimedSession fork = timed(session, workload, points, check, machine, 0);
      for (int done = 1;
          done <= warmUps || (!fork.steady() && done <= warmUps + MAX_EXTRA_WARM_UPS);
          done++) {
        fork = timed(session, workload, points, check, machine, fork.ms());
      }
      fork.measures().put(CellResult.TASK_SLOTS, context.isLocal() ? 1 : slots(context.getConf()));
      return fork;
    } finally {
      // This also delivers the listener's last events.
      session.stop();
    }
  }

  private static TimedSession timed(
      SparkSession session,
      ScalingWorkload workload,
      Vectors points,
      boolean check,
      Machine machine,
      double previousMs) {
    TaskTotals tasks = new TaskTotals();
    session.sparkContext().addSparkListener(tasks);
    tasks.from = System.currentTimeMillis();
    long start = System.nanoTime();
    return workload.solve(
        points,
        answer -> {
          long checksum = checksum(answer);
          double ms = (System.nanoTime() - start) / 1e6;
          tasks.until = System.currentTimeMillis();
          return new TimedSession(
              ms,
              ms >= STEADY_SHARE * previousMs,
              tasks.sums,
              checksum,
              check ? workload.firstWrong(answer) : Optional.empty(),
              machine);
        });
  }

  private static SparkConf configured(int workers, int blocks) {
    SparkConf conf = new SparkConf().setAppName("nearbench scaling");
    int cpus = conf.getInt("spark.task.cpus", 1);
    int cores = conf.getInt("spark.executor.cores", cpus);
    if (conf.get("spark.master", "local").matches("local(\\[.*)?")) {
      conf.setMaster("local[" + workers * cpus + "]");
    }
    return conf.set("spark.executor.cores", Integer.toString(cores))
        .set("spark.executor.instances", Integer.toString(workers))
        .set("spark.cores.max", Integer.toString(workers * cores))
        .set("spark.dynamicAllocation.enabled", "false")
        .set(Settings.BLOCKS, Integer.toString(blocks))
        .set(Settings.BLOCK_SIZE, "999m");
  }

  private static double slots(SparkConf conf) {
    double byCores =
        Math.floorDiv(conf.getInt("spark.executor.cores", 1), conf.getInt("spark.task.cpus", 1));
    double gpuShare = conf.getDouble("spark.task.resource.gpu.amount", 0);
    return gpuShare > 0
        ? Math.min(
            byCores, Math.floor(conf.getDouble("spark.executor.resource.gpu.amount", 1) / gpuShare))
        : byCores;
  }

  private static void awaitExecutors(SparkSession session, int workers)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(EXECUTOR_TIMEOUT);
    // The driver is listed too.
    while (!session.sparkContext().isLocal()
        && session.sparkContext().statusTracker().getExecutorInfos().length <= workers) {
      if (Instant.now().isAfter(deadline)) {
        throw new BackendException(
            "the cluster did not start "
                + workers
                + " executors in "
                + EXECUTOR_TIMEOUT.toMinutes()
                + " minutes; lower --workers");
      }
      Thread.sleep(POLL_MS);
    }
  }

  private static Machine machineOf(Backend backend) {
    String kind = backend.name().split(":", 2)[0];
    return Provenance.machine(List.of(Provenance.device(kind, backend.device(), Map.of())));
  }

  private static long checksum(Dataset<Row> answer) {
    return answer.selectExpr("bit_xor(xxhash64(*))").first().getLong(0);
  }

  /** Adds up the tasks that began while the clock ran. */
  private static final class TaskTotals extends SparkListener {
    final Map<String, Double> sums = new ConcurrentHashMap<>();
    volatile long from = Long.MAX_VALUE;
    volatile long until = Long.MAX_VALUE;

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      long launched = end.taskInfo().launchTime();
      if (end.taskMetrics() != null && from <= launched && launched <= until) {
        sums.merge(CellResult.TASK_MS, (double) end.taskInfo().duration(), Double::sum);
        sums.merge(
            CellResult.SHUFFLE_BYTES,
            (double) end.taskMetrics().shuffleWriteMetrics().bytesWritten(),
            Double::sum);
      }
    }
  }
}
