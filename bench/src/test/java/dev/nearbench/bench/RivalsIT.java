package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nearbench.KnnPlugin;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plugins and outside libraries in real forks. */
class RivalsIT {
  private static final String TINY =
      "bench --quick --out run --n 300 --queries 20 --dim 2 --backend cpu-serial ";

  @TempDir Path folder;

  @Test
  void theManualsPluginStandsBesideJtsAndAPlantedWrongOneIsCaught() throws Exception {
    Path example = Path.of("../docs/plugin");
    packSource(
        "planted",
        "FirstRows",
        """
            public class FirstRows implements dev.nearbench.KnnPlugin {
              public String name() { return "first-rows"; }
              public boolean exact() { return true; }
              public Index build(dev.nearbench.Backend backend, dev.nearbench.Points data,
                  dev.nearbench.Metric metric, java.util.Map<String, String> parameters) {
                return (queries, k) ->
                    java.util.stream.IntStream.range(0, queries.size() * k).map(i -> i % k).toArray();
              }
            }
            """);
    pack("mine", example.resolve("SortedAxis.java"), example);

    Launched run =
        Launched.untilSteady(
            folder,
            TINY + "--algorithm jts-strtree --plugin mine.jar --plugin planted.jar --param axis=1");
    assertThat(run.status()).isEqualTo(1);
    assertThat(Launched.rows(folder))
        .extracting(
            row -> row.getField("algorithm"),
            row -> row.getField("status"),
            row -> row.getField("median_ms").isEmpty())
        .containsOnly(
            tuple("jts-strtree", "ok", false),
            tuple("sorted-axis", "ok", false),
            tuple("first-rows", "wrong", true));
    assertThat(folder.resolve("run/tables/1-timings.csv"))
        .content()
        .contains("sorted-axis")
        .doesNotContain("first-rows");
    assertThat(Launched.in(folder, "bench --plugin FirstRows.java").err())
        .contains("META-INF/services");
  }

  @Test
  void scriptedRivalsAreMeasuredWhereInstalledAndAreHolesElsewhere() throws Exception {
    Launched.in(
            folder, Map.of("NEARBENCH_PYTHON", "absent"), TINY + "--algorithm kd-tree,scipy-kdtree")
        .output();
    assertThat(Launched.rows(folder))
        .filteredOn(row -> row.getField("algorithm").equals("scipy-kdtree"))
        .isNotEmpty()
        .allMatch(row -> row.getField("reason").contains("NEARBENCH_PYTHON"));

    Available.needPython();
    Files.move(folder.resolve("run"), folder.resolve("without"));
    Launched.untilSteady(folder, TINY + "--algorithm scipy-kdtree,sklearn-brute").output();
    assertThat(Launched.rows(folder))
        .hasSize(12)
        .allMatch(row -> row.getField("status").equals("ok") && row.getField("recall").equals("1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"l2", "cosine", "ip"})
  void everyApproximateRivalReachesARecall(String metric) throws Exception {
    Available.needPython();
    String rivals =
        "faiss-flat,faiss-ivf,faiss-ivfpq,faiss-hnsw,hnswlib,lucene-hnsw"
            + (metric.equals("ip") ? "" : ",jvector");
    Launched.untilSteady(
            folder,
            "bench --quick --out run --data manifold --n 1500 --queries 100 --dim 16 --backend cpu-parallel --threads 2"
                + " --param recall=0.9 --metric "
                + metric
                + " --algorithm "
                + rivals)
        .output();
    Run run = new RunFolder(folder.resolve("run")).load();
    assertThat(run.info().libraries()).containsOnlyKeys(rivals.split(","));
    assertThat(run.info().libraries().values())
        .allMatch(library -> library.version().matches("\\w+ \\d+\\.\\d+.*"));
    assertThat(run.results())
        .hasSameSizeAs(rivals.split(","))
        .allSatisfy(
            result -> {
              assertThat(result.recall()).as(result.reason()).isGreaterThan(0.89);
              assertThat(result.measures().get(CellResult.INDEX_BYTES))
                  .isBetween(1500 * 16 * 4.0, 5e6);
            });
  }

  @Test
  void aJarsIndexIsBuiltOnceAndSearchedAtEverySetting() throws Exception {
    packSource(
        "some",
        "Some",
        """
            import dev.nearbench.*;
            import java.util.*;
            public class Some implements KnnPlugin {
              public String name() { return "some"; }
              public boolean exact() { return false; }
              public Map<String, String> searchParameters() { return Map.of("kept", "10"); }
              public Optional<String> effortParameter() { return Optional.of("kept"); }
              public Index build(Backend backend, Points data, Metric metric, Map<String, String> unused) {
                System.out.println("a build");
                return new View(backend.bruteForce(data), 0);
              }
              record View(KnnIndex exact, int kept) implements Index {
                public Index with(Map<String, String> given) {
                  return new View(exact, Integer.parseInt(given.get("kept")));
                }
                public int[] search(Points queries, int k) {
                  int[] ids = exact.search(queries, k).ids();
                  Arrays.setAll(ids, at -> at % k < kept ? ids[at] : -1);
                  return ids;
                }
              }
            }
            """);
    Launched.untilSteady(
            folder,
            TINY + "--algorithm some --plugin some.jar --param kept=3,recall=0.65 --batch 1,20")
        .output();
    assertThat(new RunFolder(folder.resolve("run")).load().results())
        .extracting(CellResult::recall, CellResult::tunedParams)
        .containsExactly(
            tuple(0.3, Map.of()),
            tuple(0.7, Map.of("kept", "7")),
            tuple(0.3, Map.of()),
            tuple(0.7, Map.of("kept", "7")));
    assertThat(folder.resolve("run/jmh/0001.log")).content().containsOnlyOnce("a build");
  }

  @Test
  void aSlowBuildOnADeviceIsTimedOnItsBackendsSecondUse() throws Exception {
    Available.needOpenCl();
    packSource(
        "slow",
        "Slow",
        """
            import dev.nearbench.*;
            import java.util.*;
            public class Slow implements KnnPlugin {
              private final Map<Backend, Integer> builds = new IdentityHashMap<>();
              public String name() { return "slow"; }
              public boolean exact() { return true; }
              public List<String> backends() { return List.of("opencl"); }
              public Index build(Backend backend, Points data, Metric metric, Map<String, String> unused) {
                System.out.println("build " + builds.merge(backend, 1, Integer::sum) + " on its backend");
                try {
                  Thread.sleep(1100);
                } catch (InterruptedException e) {
                  throw new IllegalStateException(e);
                }
                KnnIndex exact = backend.bruteForce(data);
                return (queries, k) -> exact.search(queries, k).ids();
              }
            }
            """);
    Launched.untilSteady(
            folder, TINY.replace("cpu-serial", "opencl") + "--algorithm slow --plugin slow.jar")
        .output();
    assertThat(folder.resolve("run/jmh/0001.log"))
        .content()
        .contains("build 2 on its backend")
        .doesNotContain("build 3 on its backend");
  }

  /** Makes the jar of a plugin that is one class. */
  private void packSource(String name, String className, String code) throws IOException {
    Path resources = folder.resolve(name + "-resources");
    Path services = Files.createDirectories(resources.resolve("META-INF/services"));
    Files.writeString(services.resolve(KnnPlugin.class.getName()), className);
    pack(name, Files.writeString(folder.resolve(className + ".java"), code), resources);
  }

  private void pack(String name, Path source, Path resources) {
    String classes = folder.resolve(name).toString();
    String libraries =
        Path.of(KnnPlugin.class.getProtectionDomain().getCodeSource().getLocation().getPath())
            .toString();
    tool("javac", "-cp", libraries, "-d", classes, source.toString());
    tool("jar", "cf", classes + ".jar", "-C", classes, ".", "-C", resources.toString(), "META-INF");
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
