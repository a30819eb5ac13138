package dev.nearbench.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.PointFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real data against the answers that were published with it. */
class PublishedAnswersIT {
  /** From the README of Yahoo Japan's NGT, which counts rows from 1. */
  private static final String NGT_ANSWERS =
      "3031 4079 3164 3718 157 2422 1313 379 3521 2594 4627 2159 3519 1764 4400 2717 3168 4236 4700 679 "
          + "2726 924 3638 858 1453 174 2992 2980 1525 244 910 3310 2433 1633 3761 407 4546 697 34 2189 "
          + "762 1046 4906 2905 4142 1879 4398 3842 233 2794 2476 1848 3364 4098 3023 4113 1036 1740 2302 2440";

  /** Long searches need the optimising compiler, which the other tests do without. */
  private static final Map<String, String> OPTIMISED = Map.of("JAVA_OPTS", "");

  @TempDir Path folder;

  @BeforeEach
  void linkData() throws IOException {
    Available.linkData(folder, "v", "vectors");
  }

  @Test
  void siftGivesNgtsIdsAndTheSameBytesOnEveryBackend() throws Exception {
    Set<String> outputs = new HashSet<>();
    for (String backend : Available.backends()) {
      outputs.add(
          Launched.in(
                  folder,
                  "knn v/sift-dataset-5k.tsv v/sift-query-3.tsv --columns 1-128 -k 20 --backend "
                      + backend)
              .output());
    }
    assertThat(outputs).hasSize(1);
    assertThat(
            ids(outputs.iterator().next()).stream()
                .map(id -> Integer.toString(id + 1))
                .collect(joining(" ")))
        .isEqualTo(NGT_ANSWERS);
  }

  @Test
  void siftSmallAgreesWithItsGroundTruth() throws Exception {
    List<Integer> found =
        ids(
            Launched.in(folder, "knn v/siftmicro_base.fvecs v/siftsmall_query.fvecs -k 100")
                .output());
    float[] truth =
        PointFile.read(folder.resolve("v/siftsmall_groundtruth.ivecs"), new Columns(""))
            .points()
            .toArray();
    int compared = 0;
    for (int query = 0; query < 100; query++) {
      // The base file holds the first 100 of the points that the ground truth ranks.
      List<Integer> known =
          IntStream.range(100 * query, 100 * query + 100)
              .mapToObj(i -> (int) truth[i])
              .filter(id -> id < 100)
              .toList();
      assertThat(found.subList(100 * query, 100 * query + known.size())).isEqualTo(known);
      compared += known.size();
    }
    assertThat(compared).isPositive();
  }

  @Test
  void permutationFindsNineInTenOfSiftAndItsSavedIndexAgreesEverywhere() throws Exception {
    String join = "knn v/sift-dataset-5k.tsv --columns 1-128 -k 10";
    List<Integer> exact = ids(Launched.in(folder, OPTIMISED, join).output());
    Launched built =
        Launched.in(folder, OPTIMISED, join + " --algorithm permutation --save-index sift.nbi");
    List<Integer> found = ids(built.output());
    assertThat(built.err()).contains("compared with 220 of 5000");
    assertThat(
            IntStream.range(0, 50_000)
                .filter(i -> exact.subList(i / 10 * 10, i / 10 * 10 + 10).contains(found.get(i)))
                .count())
        .isGreaterThanOrEqualTo(45_000);
    for (String backend : Available.backends()) {
      assertThat(Launched.in(folder, OPTIMISED, "knn sift.nbi -k 10 --backend " + backend).output())
          .isEqualTo(built.out());
    }
  }

  @Test
  void utmCoordinatesKeepTheirFloat64Neighbours() throws Exception {
    Available.linkData(folder, "s", "scans");
    List<double[]> points =
        Files.readAllLines(folder.resolve("s/points_agisoft.xyz")).stream()
            .map(
                line ->
                    Stream.of(line.split(" ")).limit(3).mapToDouble(Double::parseDouble).toArray())
            .toList();
    List<Integer> nearest =
        IntStream.range(0, 100)
            .mapToObj(
                query ->
                    IntStream.range(0, 100)
                        .filter(id -> id != query)
                        .boxed()
                        .min(
                            Comparator.comparingDouble(
                                id ->
                                    IntStream.range(0, 3)
                                        .mapToDouble(
                                            j ->
                                                Math.pow(
                                                    points.get(id)[j] - points.get(query)[j], 2))
                                        .sum()))
                        .orElseThrow())
            .toList();
    Launched run = Launched.in(folder, "knn s/points_agisoft.xyz -k 1");
    assertThat(ids(run.output())).isEqualTo(nearest);
  }

  private static List<Integer> ids(String csv) {
    return csv.lines().skip(1).map(line -> Integer.parseInt(line.split(",")[2])).toList();
  }
}
