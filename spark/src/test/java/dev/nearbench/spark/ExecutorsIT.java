package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Backend;
import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import dev.nearbench.spark.internal.rdd.Settings;
import dev.nearbench.spark.internal.scaling.UniformPoints;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two executors in JVMs of their own give one machine's answers. */
class ExecutorsIT {
  private static final int HEAP_MIB = 256;
  private static final UniformPoints DATA = new UniformPoints(3000, 2, 7);

  /** In so short a life, only the hottest code repays the optimising compiler. */
  private static final String LATE_OPTIMISING =
      "-XX:Tier4InvocationThreshold=300000 -XX:Tier4MinInvocationThreshold=60000"
          + " -XX:Tier4CompileThreshold=600000 -XX:Tier4BackEdgeThreshold=600000";

  private static SparkSession session;
  private static Backend alone;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    // Each worker says that it has a GPU, which is OpenCL's first device.
    Path discovery =
        Files.writeString(
            folder.resolve("gpus.sh"),
            "#!/bin/sh\necho '{\"name\": \"gpu\", \"addresses\": [\"0\"]}'\n");
    Files.setPosixFilePermissions(discovery, PosixFilePermissions.fromString("rwx------"));
    // Executors get the tests' lambdas as they get the job: in a jar.
    String lambdas = folder.resolve("tests.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", lambdas, "-C", "target/test-classes", ".");
    session =
        SparkSession.builder()
            .master("local-cluster[2,1," + HEAP_MIB + "]")
            .config("spark.jars", System.getProperty("nearbench.job") + "," + lambdas)
            .config("spark.executor.memory", HEAP_MIB + "m")
            .config("spark.testing.reservedMemory", 128 << 20)
            .config(
                "spark.executor.extraJavaOptions",
                "-XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError " + LATE_OPTIMISING)
            .config("spark.worker.resource.gpu.amount", 1)
            .config("spark.worker.resource.gpu.discoveryScript", discovery.toString())
            .config("spark.executor.resource.gpu.amount", 1)
            .config("spark.task.resource.gpu.amount", 1)
            .config("spark.scheduler.minRegisteredResourcesRatio", 1)
            .config("spark.cores.max", 2)
            .config("spark.locality.wait", 0)
            .config("spark.shuffle.io.maxRetries", 0)
            .config(Settings.BLOCKS, 5)
            .getOrCreate();
    alone = Backends.open("cpu-serial");
  }

  @AfterAll
  static void stop() {
    session.stop();
    alone.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-serial", "opencl"})
  void theJoinAndTheCutoffKernelHaveTheSameBits(String backend) {
    use(backend);
    UniformPoints queries = new UniformPoints(500, 2, 8);
    try (KnnIndex index = alone.bruteForce(points(DATA))) {
      assertSame(
          SparkKnn.join(DATA.vectors(session, 2), queries.vectors(session, 2), 5, Metric.L2),
          rows(index.search(points(queries), 5)));
    }
    try (SparkPeaks peaks = SparkPeaks.of(DATA.vectors(session, 2), Density.CUTOFF)) {
      assertSame(peaks.cluster(Centres.count(6)), expectedClusters());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-serial", "opencl"})
  void aggregationHasTheReferenceScriptsLabels(String backend) throws IOException {
    use(backend);
    String data = System.getProperty("nearbench.data", "");
    ConformanceTests.need("data", !data.isEmpty(), "-Dnearbench.data names no folder of real data");
    List<Row> rows = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(data, "clustering/aggregation.txt"))) {
      rows.add(
          RowFactory.create(
              rows.size() + 1,
              Stream.of(line.split("\t")).limit(2).mapToDouble(Double::parseDouble).toArray()));
    }
    Vectors points =
        new Vectors(
            session.createDataFrame(rows, StructType.fromDDL("id int, xy array<double>")),
            "id",
            "xy");
    try (SparkPeaks peaks = SparkPeaks.of(points, Density.GAUSSIAN.withCutoff(1.7356555f))) {
      for (Centres rule : List.of(Centres.count(7), Centres.automatic())) {
        assertThat(peaks.cluster(rule).collectAsList())
            .map(
                row ->
                    row.get(0)
                        + " "
                        + (row.getInt(1) + 1)
                        + " "
                        + (row.getBoolean(2) ? 0 : row.getInt(1) + 1))
            .containsExactlyInAnyOrderElementsOf(
                Files.readAllLines(Path.of(data, "clustering/CLUSTER_ASSIGNATION")));
      }
    }
  }

  @Test
  void aKilledExecutorChangesNothing() {
    use("cpu-serial");
    Dataset<Row> ids = session.range(0, 1, 1, 1).toDF();
    long victim = ids.javaRDD().map(any -> ProcessHandle.current().pid()).first();
    AtomicInteger stages = new AtomicInteger();
    AtomicInteger failures = new AtomicInteger();
    SparkListener killer =
        new SparkListener() {
          @Override
          public void onStageSubmitted(SparkListenerStageSubmitted stage) {
            // By then it holds blocks and messages.
            if (stages.incrementAndGet() == 12) {
              ProcessHandle.of(victim).orElseThrow().destroyForcibly();
            }
          }

          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            failures.addAndGet(task.taskInfo().successful() ? 0 : 1);
          }
        };
    session.sparkContext().addSparkListener(killer);
    try (SparkPeaks peaks = SparkPeaks.of(DATA.vectors(session, 2), Density.CUTOFF)) {
      assertSame(peaks.cluster(Centres.count(6)), expectedClusters());
    } finally {
      session.sparkContext().removeSparkListener(killer);
    }
    assertThat(ProcessHandle.of(victim)).isEmpty();
    assertThat(failures).hasPositiveValue();
  }

  @Test
  void thePointsNeedNotFitAnExecutorsHeap() {
    use("cpu-serial");
    UniformPoints large = new UniformPoints(150_000, 512, 9);
    UniformPoints queries = new UniformPoints(4, 512, 10);
    assertThat(4L * large.n() * large.dim()).isGreaterThan((long) HEAP_MIB << 20);
    try (KnnIndex index = alone.bruteForce(points(large))) {
      assertSame(
          SparkKnn.join(large.vectors(session, 2), queries.vectors(session, 1), 3, Metric.L2),
          rows(index.search(points(queries), 3)));
    }
  }

  @Test
  void badColumnsAndRowsAreNamed() {
    Dataset<Row> table =
        session.sql(
            "select * from values (1, 'a', array(1, 2)), (42, 'b', array(3, null)) as t(id, name, `v.1`)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Vectors(table, "key", "v.1"))
        .withMessageContaining("the columns are id, name, v.1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Vectors(table, "name", "v.1"))
        .withMessageContaining("'name' holds string");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparkKnn.selfJoin(new Vectors(table, "id", "v.1"), 1, Metric.L2))
        .withMessage("data: id 42 has no number at coordinate 1");
  }

  /** Makes tasks use a backend, and checks that each executor reuses the one that it opened. */
  private static void use(String backend) {
    BackendStatus status = Backends.status(backend);
    ConformanceTests.need(backend, status.usable(), status.toString());
    session.conf().set(Settings.BACKEND, backend);
    TaskResources resources = Settings.of(session).resources();
    List<String> used =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .parallelize(List.of(1, 2, 3, 4), 4)
            .map(any -> resources.backend().name() + System.identityHashCode(resources.backend()))
            .collect();
    assertThat(Set.copyOf(used)).hasSizeBetween(1, 2).allMatch(name -> name.startsWith(backend));
  }

  private static void assertSame(Dataset<Row> found, List<Row> expected) {
    List<Row> rows = found.collectAsList();
    assertThat(rows).hasSameSizeAs(expected);
    assertThat(Set.copyOf(rows).equals(Set.copyOf(expected))).as("the same rows").isTrue();
  }

  private static Points points(UniformPoints uniform) {
    FloatBuffer all = FloatBuffer.allocate(uniform.n() * uniform.dim());
    IntStream.range(0, uniform.n()).forEach(id -> all.put(uniform.point(id)));
    return Points.of(all.array(), uniform.dim());
  }

  private static List<Row> rows(Neighbors found) {
    int k = found.k();
    return IntStream.range(0, found.queries() * k)
        .mapToObj(
            at ->
                RowFactory.create(
                    (long) (at / k),
                    at % k,
                    (long) found.id(at / k, at % k),
                    found.distance(at / k, at % k)))
        .toList();
  }

  private static List<Row> expectedClusters() {
    try (DensityPeaks peaks = alone.densityPeaks(points(DATA), Density.CUTOFF)) {
      Clusters clusters = peaks.cluster(Centres.count(6));
      float[] rho = peaks.rho();
      float[] delta = peaks.delta();
      return IntStream.range(0, DATA.n())
          .mapToObj(
              id ->
                  RowFactory.create(
                      (long) id, clusters.label(id), clusters.isHalo(id), rho[id], delta[id]))
          .toList();
    }
  }
}
