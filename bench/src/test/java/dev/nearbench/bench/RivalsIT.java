package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.nearbench.KnnPlugin;
import dev.nearbench.conformance.internal.ConformanceTests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plugins and outside libraries in real forks. */
class RivalsIT {
  private static final String TINY =
      "bench --quick --out run --n 300 --queries 20 --dim 2 --backend cpu-serial ";

  @TempDir Path folder;

  @Test
  void theManualsPluginStandsBesideJtsAndAPlantedWrongOneIsCaught() throws Exception {
    Path example = Path.of("../docs/plugin");
    Path wrong =
        Files.writeString(
            folder.resolve("FirstRows.java"),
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
    Path services = Files.createDirectories(folder.resolve("wrong/META-INF/services"));
    Files.writeString(services.resolve(KnnPlugin.class.getName()), "FirstRows");
    pack("mine", example.resolve("SortedAxis.java"), example);
    pack("planted", wrong, folder.resolve("wrong"));

    Launched run =
        Launched.in(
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
    assertThat(folder.resolve("run/charts/1-n-time-query-resident.csv"))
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

    ConformanceTests.need(
        "python",
        System.getenv("NEARBENCH_PYTHON") != null,
        "NEARBENCH_PYTHON names no Python with SciPy and scikit-learn");
    Files.move(folder.resolve("run"), folder.resolve("without"));
    Launched.in(folder, TINY + "--algorithm scipy-kdtree,sklearn-brute").output();
    assertThat(Launched.rows(folder))
        .hasSize(12)
        .allMatch(row -> row.getField("status").equals("ok") && row.getField("recall").equals("1"));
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
