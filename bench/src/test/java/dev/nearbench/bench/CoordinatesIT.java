package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.Float64Distances;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The commands on map coordinates, places on the Earth and periodic boxes, with filters and labels.
 */
class CoordinatesIT {
  private static final String STRAY =
      "x,y\n0,0\n431876.40,4581002.15\n431876.40,4581002.30\n431876.40,4581001.90\n";
  private static final String PLACES =
      "city,lat,lon\nSuva,0,179.5\n\"=1+1\",0,-179.5\n\"Far, west\",0,178\n";

  /** A degree of a great circle, in metres. */
  private static final double DEGREE = 6_371_008.8 * Math.PI / 180;

  @TempDir Path folder;

  @Test
  void aStrayRowBlursNothing() throws Exception {
    write("p.csv", STRAY);
    List<String[]> nearest = rows("knn p.csv -k 1");
    assertThat(column(nearest, 2)).containsExactly("3", "2", "1", "1");
    assertClose(column(nearest, 3).subList(1, 4), 0.15, 0.15, 0.25);
    assertThat(rows("radius p.csv -r 0.05")).isEmpty();
    assertThat(column(rows("cluster p.csv --cutoff 0.05 --kernel cutoff --clusters 2"), 3))
        .containsOnly("0.0");
  }

  @Test
  void timesAndExtremeScalesKeepTheirDigits() throws Exception {
    write("t.csv", "t\n1610000000.0\n1650000000.0\n1650000000.9\n1690000000.0\n1690000000.4\n");
    assertThat(output("radius t.csv -r 0.5 --count"))
        .isEqualTo("query,count\n0,0\n1,0\n2,0\n3,1\n4,1\n");
    write("tiny.csv", "2e-125,0\n8e-125,0\n3e-125,0\n");
    List<String[]> nearest = rows("knn tiny.csv -k 1 --out-distances d.npy");
    assertThat(column(nearest, 2)).containsExactly("2", "2", "0");
    assertClose(column(nearest, 3), 1e-125, 5e-125, 1e-125);
    assertThat(PointFiles.read(folder.resolve("d.npy")).toDoubleArray()[1])
        .isCloseTo(5e-125, withinPercentage(1e-10));
    assertRefused("knn tiny.csv -k 1 --out-distances d.fvecs", "write .npy");
  }

  @Test
  void latitudeAndLongitudeAreOnTheEarth() throws Exception {
    write("p.csv", PLACES);
    List<String[]> nearest = rows("knn p.csv -k 1");
    assertThat(column(nearest, 2)).containsExactly("1", "0", "0");
    assertClose(column(nearest, 3), DEGREE, DEGREE, 1.5 * DEGREE);
    assertThat(column(rows("knn p.csv -k 1 --metric l2"), 2)).containsExactly("2", "2", "0");
    assertClose(
        column(rows("cluster p.csv --cutoff 120000 --kernel cutoff --clusters 1"), 4),
        1.5 * DEGREE,
        DEGREE,
        1.5 * DEGREE);
    // At 60 degrees north a degree of longitude is half as long.
    write("north.csv", "latitude,longitude\n60.1,5\n60,5.15\n");
    write("q.csv", "Lng,Lat\n5,60\n");
    assertThat(column(rows("knn north.csv q.csv -k 1"), 2)).containsExactly("1");
    write("bad.csv", "lat,lon\n1.5,2\n91.5,2\n");
    assertRefused("knn bad.csv -k 1", "row 1 has latitude 91.5");
  }

  @Test
  void filtersAndLabelsSurviveSaving() throws Exception {
    write("p.csv", PLACES);
    write("q.csv", "lat,lon\n0,179.4\n");
    write("ids.txt", "\uFEFFid\r\n2\r\n\r\n1\r\n");
    assertThat(
            output("knn p.csv -k 1 --label city --allow ids.txt --save-index p.nbi")
                .replaceAll("\\d+\\.\\d+", "D"))
        .isEqualTo(
            "query,rank,id,distance,query_label,label\n0,0,1,D,Suva,'=1+1\n1,0,2,D,'=1+1,\"Far, west\"\n2,0,1,D,\"Far, west\",'=1+1\n");
    assertThat(output("knn p.nbi q.csv -k 1 --label city"))
        .containsPattern("\n0,0,0,11119\\.5\\d+,,Suva\n");
    assertThat(output("radius p.csv -r 170000 --allow ids.txt --count"))
        .isEqualTo("query,count\n0,2\n1,0\n2,0\n");
    assertRefused("knn p.csv q.csv -k 3 --allow ids.txt", "allowed points is 2");
    assertRefused("knn p.csv -k 1 --label city --out ids.npy", "must be CSV");
    assertRefused("knn p.csv -k 1 --allow ids.txt --out ids.txt", "would overwrite");
    write("ids.txt", "1\n3\n");
    assertRefused("knn p.csv -k 1 --allow ids.txt", "line 2");
  }

  @Test
  void rowsThatAreLeftOutKeepTheirPlaces() throws Exception {
    write(
        "p.pcd",
        "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nWIDTH 2\nHEIGHT 2\nPOINTS 4\nDATA ascii\n0 0 0\nnan nan nan\n1 0 0\n3 0 0\n");
    write("ids.txt", "1\n2\n3\n");
    Launched run = Launched.in(folder, "knn p.pcd -k 1");
    assertThat(run.output()).isEqualTo("query,rank,id,distance\n0,0,2,1.0\n2,0,0,1.0\n3,0,2,2.0\n");
    assertThat(run.err()).contains("1 of 4 rows are left out");
    output("knn p.pcd -k 1 --allow ids.txt --out ids.npy");
    assertThat(PointFiles.read(folder.resolve("ids.npy")).toArray()).containsExactly(2, -1, 3, 2);
  }

  @Test
  void theAirportsHaveTheirNearestOnTheSphere() throws Exception {
    Available.linkData(folder, "geo", "geo");
    List<String[]> nearest = rows("knn geo/airports.csv -k 1");
    List<String[]> two = List.of(nearest.get(0), nearest.get(858));
    assertThat(column(two, 2)).containsExactly("2112", "2898");
    assertClose(column(two, 3), 31818.49, 95683.75);
    Points airports = PointFiles.read(folder.resolve("geo/airports.csv"));
    Float64Distances pairs = new Float64Distances(airports, airports, Metric.HAVERSINE);
    assertThat(
            IntStream.range(0, airports.size())
                .parallel()
                .filter(
                    query -> {
                      double found = pairs.distance(query, Integer.parseInt(nearest.get(query)[2]));
                      return IntStream.range(0, airports.size())
                          .anyMatch(id -> id != query && pairs.distance(query, id) < found - 1e-6);
                    }))
        .isEmpty();
  }

  @Test
  void aPeriodicBoxAgreesWithSciPy() throws Exception {
    String python = System.getenv("NEARBENCH_PYTHON");
    ConformanceTests.need("python", python != null, "NEARBENCH_PYTHON names no Python with SciPy");
    String script =
        """
    import numpy as np
    from scipy.spatial import cKDTree
    box = [10.0, 2.5, 7.0]
    points = np.random.default_rng(5).random((3000, 3)) * box
    np.save("p.npy", points)
    tree = cKDTree(points, boxsize=box)
    distances, ids = tree.query(points, 7)
    np.save("ids.npy", ids[:, 1:])
    np.save("distances.npy", distances[:, 1:])
    np.savetxt("counts.txt", tree.query_ball_point(points, 0.9, return_length=True) - 1, "%d")
    """;
    assertThat(
            new ProcessBuilder(python, "-c", script).directory(folder.toFile()).start().waitFor())
        .isZero();
    output("knn p.npy -k 6 --period 10,2.5,7 --out ours.npy --out-distances far.npy");
    assertThat(values("ours.npy")).isEqualTo(values("ids.npy"));
    assertThat(values("far.npy")).containsExactly(values("distances.npy"), within(1e-14));
    assertThat(column(rows("radius p.npy -r 0.9 --period 10,2.5,7 --count"), 1))
        .isEqualTo(Files.readAllLines(folder.resolve("counts.txt")));
    assertRefused("knn p.npy -k 1 --period 10,2.5", "2 lengths");
  }

  private double[] values(String file) throws IOException {
    return PointFiles.read(folder.resolve(file)).toDoubleArray();
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private String output(String command) throws Exception {
    return Launched.in(folder, command + " --backend cpu-parallel").output();
  }

  private List<String[]> rows(String command) throws Exception {
    return output(command).lines().skip(1).map(line -> line.split(",")).toList();
  }

  private void assertRefused(String command, String message) throws Exception {
    Launched run = Launched.in(folder, command + " --backend cpu-parallel");
    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  private static List<String> column(List<String[]> rows, int column) {
    return rows.stream().map(row -> row[column]).toList();
  }

  private static void assertClose(List<String> fields, double... expected) {
    assertThat(fields).hasSize(expected.length);
    for (int i = 0; i < expected.length; i++) {
      assertThat(Double.parseDouble(fields.get(i))).isCloseTo(expected[i], withinPercentage(1e-4));
    }
  }
}
