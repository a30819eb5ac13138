package dev.nearbench.spark;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.page.Report;
import dev.nearbench.spark.internal.job.Job;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job's commands, in local mode. */
class JobIT {
  @TempDir private Path folder;
  private final StringWriter messages = new StringWriter();

  @BeforeAll
  static void useLocalMode() {
    System.setProperty("spark.master", "local[2]");
  }

  @AfterAll
  static void stop() {
    SparkSession.getDefaultSession().foreach(JobIT::stopped);
    System.clearProperty("spark.master");
  }

  @Test
  void aSpreadsheetsCsvIsJoinedFarFromTheOrigin() throws IOException {
    write(
        "sites.csv",
        "\ufeffid;name;east\r\n10;\"a;\"\"b\"\"\";5000000.125\r\n20;c; 5000000.5\r\n\r\n;;\r\n30;d;5000002\r\n");
    assertThat(
            run("knn ./sites.csv --delimiter ; --columns east --origin 5e6 -k 1 --out ./near.csv"))
        .isZero();
    assertThat(lines("near.csv"))
        .containsExactly("10,0,20,0.375", "20,0,10,0.375", "30,0,20,1.5", "query,rank,id,distance");
    assertThat(run("knn ./sites.csv -k 1 --out ./near.csv")).isEqualTo(2);
    assertThat(messages.toString()).contains("near.csv exists");
  }

  @Test
  void parquetIsClustered() throws IOException {
    SparkSession.builder()
        .getOrCreate()
        .sql(
            "select * from values (1, array(0f)), (2, array(1f)), (3, array(2f)), (4, array(9f)), (5, array(10f)) as t(key, v)")
        .write()
        .parquet(folder.resolve("points").toString());
    assertThat(
            run(
                "cluster ./points --id key --kernel cutoff --cutoff 1.5 --clusters 2 --out ./labels.csv"))
        .isZero();
    assertThat(lines("labels.csv"))
        .containsExactly(
            "1,0,0,1.0,1.0",
            "2,0,0,2.0,7.0",
            "3,0,0,1.0,1.0",
            "4,1,0,1.0,7.0",
            "5,1,0,1.0,1.0",
            "id,cluster,halo,rho,delta");
  }

  @Test
  void badInputIsNamedAndNothingIsWritten() throws IOException {
    write("text.csv", "id,x,y\n1,0,0\n77,n/a,1\n");
    write("ragged.csv", "id,x,y\n1,0,0\n88,1,5,2\n");
    write("twice.csv", "id,x,x\n1,0,0\n2,1,1\n");
    write("semicolons.csv", "id;x\n1;0\n");
    write("hidden.csv/_b.csv", "id,x\n1,0\n");
    write("swapped/a.csv", "id,x\n1,0\n2,1\n");
    write("swapped/b.csv", "x,id\n0,3\n");
    write("line.csv", "id,x\n1,0\n2,1\n");
    write("empty.csv", "");
    Files.writeString(folder.resolve("wide.csv"), "id,x\n1,0\n", StandardCharsets.UTF_16);
    Map.ofEntries(
            entry("./text.csv", "id 77 has 'n/a' in column 'x'"),
            entry("./ragged.csv", "id 88 does not have 3 fields: 88,1,5,2"),
            entry("./absent.csv", "does not exist"),
            entry("./twice.csv", "more than one column 'x'"),
            entry("./semicolons.csv", "only 'id;x'; see --id, --columns, --delimiter"),
            entry("./hidden.csv", "would skip _b.csv"),
            entry("./swapped", "a part has another header"),
            entry("./empty.csv", "is empty"),
            entry("./wide.csv", "not in UTF-8"),
            entry("./line.csv ./text.csv", "has [x, y]"),
            entry("./line.csv --metric cosine --origin 1", "leave it out with cosine"))
        .forEach(
            (words, message) -> {
              messages.getBuffer().setLength(0);
              assertThat(run("knn " + words + " -k 1 --out ./out")).as(words).isEqualTo(2);
              assertThat(messages.toString()).contains(message);
              assertThat(folder.resolve("out")).doesNotExist();
            });
  }

  @Test
  void everyPartOfAFolderIsReadAndNeitherRowNumbersNorFoldersAreCoordinates() throws IOException {
    write("p[1]/a.csv", ",id,x,\n0,1,0,\n50,2,3,\n");
    write("p[1]/year=2020/b.csv", "\ufeff,id,x,\n99,3,1,\n");
    write("p1/a.csv", "id,x\n7,0\n8,0\n");
    assertThat(run("knn ./p[1] -k 1 --out ./near.csv")).as("%s", messages).isZero();
    assertThat(lines("near.csv"))
        .containsExactly("1,0,3,1.0", "2,0,3,2.0", "3,0,1,1.0", "query,rank,id,distance");
    assertThat(messages.toString()).contains("The coordinates are x");
  }

  @Test
  void namedAxesAreTheCoordinatesAndOtherIdsAreNot() throws IOException {
    write("axes.csv", "id,name,X,Y,intensity\n1,a,0,0,900\n2,b,3,4,7\n");
    write("ids.csv", "Unnamed: 0,id,a,b,user_id\n0,1,0,0,900\n1,2,3,4,7\n");
    for (String name : List.of("axes.csv", "ids.csv")) {
      assertThat(run("knn ./" + name + " -k 1 --out ./near-" + name)).as("%s", messages).isZero();
      assertThat(lines("near-" + name))
          .containsExactly("1,0,2,5.0", "2,0,1,5.0", "query,rank,id,distance");
    }
    write("timed.csv", "id,x,y,t\n1,0,0,900\n2,3,4,7\n");
    assertThat(run("knn ./timed.csv -k 1 --out ./out")).isEqualTo(2);
    assertThat(messages.toString()).contains("--columns x,y or --columns x,y,t");
  }

  @Test
  void aScalingRunIsDrawnAsSpeedUp() throws IOException {
    for (String problem : List.of("knn", "density-peaks")) {
      SparkSession.getDefaultSession().foreach(JobIT::stopped);
      assertThat(
              run(
                  "scaling "
                      + problem
                      + " --n 2000 --blocks 4 --forks 1 --warm-ups 0 --out ./"
                      + problem))
          .isZero();
      assertThat(new RunFolder(folder.resolve(problem)).load().results())
          .hasSize(2)
          .allSatisfy(
              result ->
                  assertThat(result.measures().get(CellResult.SHUFFLE_BYTES))
                      .isGreaterThan(2000 * 8));
    }
    Path page =
        Report.write(
                List.of(new RunFolder(folder.resolve("density-peaks")).load()),
                folder.resolve("report"))
            .page();
    assertThat(page)
        .content()
        .contains("Speed-up against workers", "A projection, not a measurement", "7.55");
  }

  private static boolean stopped(SparkSession session) {
    session.stop();
    return true;
  }

  private int run(String command) {
    return Job.run(
        new PrintWriter(messages, true),
        Stream.of(command.split(" "))
            .map(word -> word.replace("./", folder + "/"))
            .toArray(String[]::new));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  /** Returns the distinct lines of a folder's CSV files, sorted. */
  private Set<String> lines(String name) throws IOException {
    Set<String> lines = new TreeSet<>();
    try (var files = Files.newDirectoryStream(folder.resolve(name), "*.csv")) {
      for (Path file : files) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }
}
