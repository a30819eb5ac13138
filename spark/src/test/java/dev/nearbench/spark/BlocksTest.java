package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Backend;
import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.peaks.PeaksReference;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.spark.PartitionedList.Given;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Precision;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.knn.BlockJoin;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work on blocks, without Spark, against the plain references. */
class BlocksTest {
  private static final long ROOMY = 1 << 20;

  @ParameterizedTest
  @ValueSource(strings = {"cpu-serial", "cuda"})
  void joinsAreExact(String name) {
    try (Backend backend = open(name)) {
      SplittableRandom random = new SplittableRandom(1);
      for (Shape shape : Shape.values()) {
        for (String metric : List.of("l2", "l1", "linf", "cosine", "l3", "ip")) {
          int n = random.nextInt(2, 300);
          int dim = List.of(2, 3, 11).get(random.nextInt(3));
          int k = random.nextInt(8) == 0 ? n - 1 : Math.min(n - 1, random.nextInt(1, 9));
          float[] all = shape.draw(n + 40, dim, random).toArray();
          Points data = Points.of(Arrays.copyOf(all, n * dim), dim);
          Points queries = Points.of(Arrays.copyOfRange(all, n * dim, all.length), dim);
          BlockSizing sizing =
              new BlockSizing(
                  random.nextInt(1, 12), random.nextInt(4) == 0 ? 4096 + 100L * k : ROOMY);
          // These shapes have no zero vector.
          if (!metric.equals("cosine")
              || List.of(Shape.UNIFORM, Shape.CLUSTERS, Shape.MIXED_ROW_SCALES).contains(shape)) {
            checkJoins(backend, data, queries, k, Metric.parse(metric), sizing);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-serial", "cuda"})
  void peaksAreTheReferences(String name) {
    try (Backend backend = open(name)) {
      SplittableRandom random = new SplittableRandom(2);
      for (Shape shape : Shape.values()) {
        for (Density density : List.of(Density.CUTOFF, Density.GAUSSIAN)) {
          for (int dim : new int[] {2, 11}) {
            Points data = shape.draw(random.nextInt(20, 300), dim, random);
            Centres rule =
                random.nextBoolean() ? Centres.automatic() : Centres.count(random.nextInt(1, 9));
            checkPeaks(backend, data, density, rule, random.nextInt(1, 14));
          }
        }
      }
      checkPeaks(
          backend, Shape.points(2, 1, 2), Density.GAUSSIAN.withCutoff(1), Centres.automatic(), 4);
      for (Density density : List.of(Density.CUTOFF, Density.GAUSSIAN)) {
        // Noise has many peaks with saddles in other blocks, and takes several rounds.
        checkPeaks(backend, Shape.UNIFORM.draw(600, 2, random), density, Centres.automatic(), 7);
        checkPeaks(backend, Shape.CLUSTERS.draw(600, 2, random), density, Centres.automatic(), 7);
      }
      // Each point of a line links to the one before, through every block.
      Points line = Shape.tabulate(60, 2, (row, axis) -> row);
      checkPeaks(backend, line, Density.CUTOFF.withCutoff(1), Centres.count(1), 60);
      checkPeaks(
          backend,
          Shape.CLUSTERS.draw(400, 2, random),
          Density.GAUSSIAN,
          Centres.above(1, 0.1f),
          9);
    }
  }

  @Test
  void inTwoDimensionsFewPointsLeaveTheirBlock() {
    try (Backend backend = open("cpu-serial")) {
      Points data = Shape.UNIFORM.draw(64_000, 2, new SplittableRandom(3));
      Input input = PartitionedList.input(backend, data, Metric.L2);
      Blocks blocks = input.divide(input.metric(), new BlockSizing(64, ROOMY), 0, 1);
      int visits = 0;
      for (Block block : blocks.partitions().collect()) {
        assertThat(block.size()).isBetween(800, 1200);
        visits +=
            blocks
                .tree()
                .routes(block.rows(), row -> 0.005 * 0.005, (row, to) -> to != block.number())
                .mapToInt(route -> route.rows().length)
                .sum();
      }
      // A margin of 0.005 is 14% of the squares of side 1/8.
      assertThat(visits).isBetween(6_400, 12_800);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ip", "periodic:1"})
  void boxesRuleOutMostBlocksAndKeepTheAnswersOfOneMachine(String name) {
    Metric metric = Metric.parse(name);
    Points data = Shape.UNIFORM.draw(1000, 2, new SplittableRandom(4));
    BlockSizing sizing = new BlockSizing(16, ROOMY);
    try (Backend backend = open("cpu-serial");
        KnnIndex index = backend.bruteForce(data, metric)) {
      Neighbors alone = index.selfJoin(1);
      Input input = PartitionedList.input(backend, data, metric);
      assertThat(BlockJoin.selfJoin(input, 1, sizing).collect())
          .hasSize(data.size())
          .allSatisfy(
              each -> {
                int query = PartitionedList.rowOf(each.query());
                assertThat(PartitionedList.rowOf(each.id())).isEqualTo(alone.id(query, 0));
                assertThat(each.distance()).isEqualTo(alone.preciseDistance(query, 0));
              });
      Blocks blocks = input.divide(input.metric(), sizing, 0, 1);
      Rows all = blocks.sample(data.size());
      IntToDoubleFunction reach =
          row -> {
            double distance = alone.preciseDistance(PartitionedList.rowOf(all.ids()[row]), 0);
            return metric.equals(Metric.INNER_PRODUCT) ? -distance : distance * distance;
          };
      assertThat(
              blocks
                  .tree()
                  .routes(all, reach, (row, to) -> true)
                  .mapToInt(route -> route.rows().length)
                  .sum())
          .isLessThan(3 * data.size());
    }
  }

  @Test
  void copiesOfOnePointAreDividedToo() {
    try (Backend backend = open("cpu-serial")) {
      Input copies = PartitionedList.input(backend, Points.of(new float[20_000], 2), Metric.L2);
      assertThat(
              copies
                  .divide(copies.metric(), new BlockSizing(10, ROOMY), 0, 1)
                  .partitions()
                  .collect())
          .allSatisfy(block -> assertThat(block.size()).isBetween(800, 1200));
    }
  }

  @Test
  void badRowsAreNamed() {
    Map<String, Given> faults =
        Map.of(
            "id 7 has no number at coordinate 1", new Given(7, 1, Double.NaN),
            "id 7 has Infinity at coordinate 0", new Given(7, Double.POSITIVE_INFINITY, 0),
            "id 7 has 3 coordinates", new Given(7, 1, 2, 3),
            "id 7 has no vector", new Given(7),
            "id 7 is a zero vector", new Given(7, 0, 0),
            "more than one row has id 1", new Given(1, 5, 5));
    try (Backend backend = open("cpu-serial")) {
      faults.forEach(
          (message, bad) ->
              assertThatIllegalArgumentException()
                  .isThrownBy(
                      () ->
                          PartitionedList.input(
                                  backend,
                                  Metric.COSINE,
                                  Precision.FLOAT32,
                                  List.of(new Given(1, 1, 1), new Given(2, 2, 1), bad))
                              .divide(
                                  BlockMetric.of(Metric.COSINE), new BlockSizing(2, ROOMY), 0, 1))
                  .withMessageContaining(message));
    }
  }

  private static Backend open(String name) {
    BackendStatus status = Backends.status(name);
    ConformanceTests.need(name, status.usable(), status.toString());
    return Backends.open(name);
  }

  private static void checkJoins(
      Backend backend, Points data, Points queries, int k, Metric metric, BlockSizing sizing) {
    Input points = PartitionedList.input(backend, data, metric);
    check(
        BlockJoin.join(points, PartitionedList.input(backend, queries, metric), k, sizing),
        new Distances(data, queries, metric),
        k,
        false);
    check(BlockJoin.selfJoin(points, k, sizing), new Distances(data, data, metric), k, true);
  }

  private static void check(Partitioned<Neighbour> result, Distances pairs, int k, boolean self) {
    Map<Long, List<Neighbour>> byQuery =
        result.collect().stream().collect(Collectors.groupingBy(Neighbour::query));
    assertThat(byQuery).hasSize(pairs.queries());
    byQuery.forEach(
        (id, found) -> {
          int query = PartitionedList.rowOf(id);
          List<Integer> nearest =
              IntStream.range(0, pairs.points())
                  .filter(row -> !self || row != query)
                  .boxed()
                  .sorted(Comparator.comparingLong(row -> pairs.order(query, row)))
                  .limit(k)
                  .toList();
          assertThat(found)
              .hasSize(k)
              .allMatch(
                  each -> pairs.agrees((float) each.distance(), query, nearest.get(each.rank())));
          if (pairs.tolerance() == 0) {
            assertThat(found.stream().map(each -> PartitionedList.rowOf(each.id())).toList())
                .isEqualTo(nearest);
          }
        });
  }

  private static void checkPeaks(
      Backend backend, Points data, Density density, Centres rule, int blocks) {
    try (DensityPeaks peaks = new BlockGraph(backend, data, density, blocks)) {
      PeaksReference reference = new PeaksReference(data);
      reference.check(
          new PeaksReference.Found(
              peaks.cutoff(),
              peaks.rho(),
              peaks.delta(),
              peaks.denserNeighbors(),
              peaks.cluster(rule)),
          rule,
          reference.densities(density, data.size()));
    }
  }
}
