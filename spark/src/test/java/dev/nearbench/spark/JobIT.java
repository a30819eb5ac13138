package dev.nearbench.spark;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.Metric;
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
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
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
    assertThat(run("knn ./sites.csv --delimiter ; --columns east -k 1 --out ./near.csv")).isZero();
    assertThat(lines("near.csv"))
        .containsExactly("10,0,20,0.375", "20,0,10,0.375", "30,0,20,1.5", "query,rank,id,distance");
    assertThat(run("knn ./sites.csv -k 1 --out ./near.csv")).isEqualTo(2);
    assertThat(messages.toString()).contains("near.csv exists");
  }

  @Test
  void decimalTextIsSearchedInFloat64AndSmallIntegersInFloat32() throws IOException {
    write("stray.csv", "id,x,y\n1,0,0\n2,0,5000000.1\n3,0,5000000.2\n4,0,5000000.24\n");
    assertThat(run("knn ./stray.csv -k 1 --out ./near.csv")).as("%s", messages).isZero();
    assertThat(lines("near.csv"))
        .containsExactly(
            "1,0,2,5000000.1",
            "2,0,3," + (5000000.2 - 5000000.1),
            "3,0,4," + (5000000.24 - 5000000.2),
            "4,0,3," + (5000000.24 - 5000000.2),
            "query,rank,id,distance");
    write("far.csv", "id,x\n1,5000000.1\n2,5000000.2\n");
    assertThat(run("knn ./far.csv --origin 5e6 -k 1 --out ./rounded.csv")).isZero();
    assertThat(lines("rounded.csv")).contains("1,0,2,0.1");
    write("small.csv", "id,x,y\n1,0,0\n2,1,1\n");
    assertThat(run("knn ./small.csv -k 1 --out ./small-near.csv")).isZero();
    assertThat(lines("small-near.csv")).contains("1,0,2," + (float) Math.sqrt(2));
  }

  @Test
  void latitudeAndLongitudeAreMeasuredOnTheEarth() throws IOException {
    write("places.csv", "id,lon,lat\n1,179.75,0\n2,-179.75,0\n3,178.75,0\n");
    write("query.csv", "id,Latitude,Longitude\n9,0,180\n");
    double degree = 6_371_008.8 * Math.PI / 180;
    assertThat(run("knn ./places.csv ./query.csv -k 3 --out ./near.csv"))
        .as("%s", messages)
        .isZero();
    assertThat(column("near.csv", 2)).containsExactly(new double[] {1, 2, 3});
    assertThat(column("near.csv", 3))
        .containsExactly(new double[] {degree / 4, degree / 4, 1.25 * degree}, within(1e-6));
    assertThat(messages.toString()).contains("haversine, in metres");
    assertThat(run("knn ./places.csv --metric l2 -k 1 --out ./flat.csv")).isZero();
    assertThat(lines("flat.csv")).contains("1,0,3,1.0", "2,0,3,358.5");
    assertThat(
            run(
                "cluster ./places.csv --kernel cutoff --cutoff 60000 --clusters 1 --out ./labels.csv"))
        .isZero();
    assertThat(column("labels.csv", 3)).containsExactly(new double[] {1, 1, 0});
    assertThat(column("labels.csv", 4))
        .containsExactly(new double[] {degree, degree / 2, degree}, within(0.01));
  }

  @Test
  void theInnerProductAndPeriodicBoxesAreServed() throws IOException {
    write("box.csv", "id,x,y\n1,1,0\n2,9,0\n3,-6,0\n");
    assertThat(run("knn ./box.csv --period 10,inf -k 1 --out ./near.csv"))
        .as("%s", messages)
        .isZero();
    assertThat(lines("near.csv"))
        .containsExactly("1,0,2,2.0", "2,0,1,2.0", "3,0,1,3.0", "query,rank,id,distance");
    assertThat(run("knn ./box.csv --metric ip -k 1 --out ./largest.csv")).isZero();
    assertThat(lines("largest.csv"))
        .containsExactly("1,0,2,9.0", "2,0,1,9.0", "3,0,1,-6.0", "query,rank,id,distance");
  }

  @Test
  void columnsAreChosenAsOnOneMachine() throws IOException {
    write("data.csv", "id,a,b\n1,0,0\n2,3,9\n");
    write("queries.csv", "id,B,weight,A\n7,4,900,3\n");
    assertThat(run("knn ./data.csv ./queries.csv -k 1 --out ./near.csv"))
        .as("%s", messages)
        .isZero();
    assertThat(lines("near.csv")).contains("7,0,1,5.0");
    write("bare.csv", "1,0,0,900\n2,3,4,7\n");
    assertThat(run("knn ./bare.csv --no-header --columns 2-3 -k 1 --out ./range.csv")).isZero();
    assertThat(lines("range.csv")).contains("1,0,2,5.0");
    write("narrow.csv", "1,0,0\n");
    assertThat(run("knn ./narrow.csv ./bare.csv --no-header -k 1 --out ./out")).isEqualTo(2);
    assertThat(messages.toString()).contains("has [2, 3, 4]");
  }

  @Test
  void aColumnsTypeChoosesThePrecision() {
    Dataset<Row> table =
        SparkSession.builder()
            .getOrCreate()
            .sql("select * from values (1, array(0, 0)), (2, array(1, 1)) as t(id, v)");
    Map.<String, Number>of(
            "float", (float) Math.sqrt(2), "bigint", (float) Math.sqrt(2), "double", Math.sqrt(2))
        .forEach(
            (type, distance) -> {
              Vectors points =
                  new Vectors(
                      table.withColumn("v", table.col("v").cast("array<" + type + ">")), "id", "v");
              assertThat(SparkKnn.selfJoin(points, 1, Metric.L2).collectAsList())
                  .<Object>map(row -> row.get(3))
                  .as(type)
                  .containsExactly(distance, distance);
            });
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
    write("degrees.csv", "id,lon,lat\n1,0,0\n55,30,120\n");
    write("empty.csv", "");
    Files.writeString(folder.resolve("wide.csv"), "id,x\n1,0\n", StandardCharsets.UTF_16);
    Map.ofEntries(
            entry("./text.csv", "id 77 has 'n/a' in column 'x'"),
            entry("./ragged.csv", "id 88 does not have 3 fields: 88,1,5,2"),
            entry("./absent.csv", "does not exist"),
            entry("./twice.csv --columns x", "two columns are named 'x'"),
            entry("./semicolons.csv", "only 'id;x'; see --id, --delimiter"),
            entry("./hidden.csv", "would skip _b.csv"),
            entry("./swapped", "a part has another header"),
            entry("./empty.csv", "is empty"),
            entry("./wide.csv", "not in UTF-8"),
            entry("./degrees.csv ./line.csv", "has [x]"),
            entry("./line.csv --metric cosine --origin 1", "leave it out with cosine"),
            entry("./degrees.csv", "id 55 has latitude 120.0 and longitude 30.0"),
            entry("./line.csv --metric ip --origin 1", "leave it out with ip"),
            entry("./line.csv --period 5,5", "the period has 2 lengths"))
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
      Configurator.setRootLevel(Level.INFO);
      assertThat(
              run(
                  "scaling "
                      + problem
                      + " --n 2000 --blocks 4 --forks 1 --warm-ups 0 --out ./"
                      + problem))
          .isZero();
      assertThat(LogManager.getRootLogger().getLevel()).isEqualTo(Level.WARN);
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

  /** Returns a column of numbers, in the order of {@link #lines}. */
  private double[] column(String name, int column) throws IOException {
    return lines(name).stream()
        .filter(line -> Character.isDigit(line.charAt(0)))
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
        .toArray();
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
