package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.float64.Float64PeaksCases;
import dev.nearbench.conformance.internal.float64.Float64Shape;
import dev.nearbench.conformance.internal.support.Float64Distances;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.spark.PartitionedList.Given;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Precision;
import dev.nearbench.spark.internal.knn.BlockJoin;
import dev.nearbench.spark.internal.knn.BlockJoin.Neighbour;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The work on blocks of float64 points, against a scan of all pairs and against one machine. */
class Float64BlocksTest {
  private static final long ROOMY = 1 << 20;

  private final Backend backend = Backends.open("cpu-serial");

  @AfterEach
  void close() {
    backend.close();
  }

  @ParameterizedTest
  @EnumSource
  void joinsAreExact(Float64Shape shape) {
    SplittableRandom random = new SplittableRandom(shape.ordinal());
    for (int wanted : new int[] {3, 11}) {
      int dim =
          Float64Metric.unsupportedReason(shape.metric(), wanted).isEmpty()
              ? wanted
              : shape.draw(1, random).dim();
      Points data = shape.draw(random.nextInt(100, 300), dim, random);
      int k = random.nextInt(1, 12);
      checkJoin(data, data, k, shape.metric(), random.nextInt(2, 12));
      checkJoin(data, shape.draw(40, dim, random), k, shape.metric(), random.nextInt(2, 12));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"periodic:4", "periodic:0.3", "periodic:3xinfx0.7", "periodic:inf"})
  void pointsOutsideAPeriodicBoxAreWrapped(String name) {
    Metric metric = Metric.parse(name);
    SplittableRandom random = new SplittableRandom(3);
    Points scattered = Points.of(random.doubles(600, -9, 9).toArray(), 3);
    // Whole numbers tie, also across the sides of the box.
    Points lattice = Shape.tabulate(200, 3, (row, axis) -> random.nextInt(-9, 9));
    checkJoin(scattered, scattered, 4, metric, 11);
    checkJoin(lattice, lattice, 4, metric, 11);
    checkJoin(lattice, scattered, 4, metric, 11);
  }

  @Test
  void theLargestProductsComeFirstEvenIfAllAreNegative() {
    SplittableRandom random = new SplittableRandom(4);
    Points data = Points.of(random.doubles(600, 1, 9).toArray(), 3);
    checkJoin(data, data, 4, Metric.INNER_PRODUCT, 11);
    checkJoin(data, Points.of(random.doubles(90, -9, 0).toArray(), 3), 4, Metric.INNER_PRODUCT, 11);
  }

  @Test
  void aJoinIsInFloat64IfEitherSideIs() {
    SplittableRandom random = new SplittableRandom(1);
    Points precise = Float64Shape.ONE_SITE.draw(200, random);
    Points rounded = Points.of(Float64Shape.ONE_SITE.draw(200, random).toArray(), 3);
    checkJoin(precise, rounded, 3, Metric.L2, 5);
    checkJoin(rounded, precise, 3, Metric.L2, 5);
    Points places = Points.of(Float64Shape.WHOLE_EARTH.draw(200, random).toArray(), 2);
    checkJoin(places, places, 3, Metric.HAVERSINE, 5);
    Input none = PartitionedList.input(backend, Metric.HAVERSINE, Precision.FLOAT64, List.of());
    assertThat(
            BlockJoin.join(
                    PartitionedList.input(backend, places, Metric.HAVERSINE),
                    none,
                    1,
                    new BlockSizing(3, ROOMY))
                .collect())
        .isEmpty();
  }

  @Test
  void onlySmallIntegersAreNarrowed() {
    Map.of(4096.0, false, -4096.0, false, 4097.0, true, 0.5, true)
        .forEach(
            (value, float64) ->
                assertThat(
                        PartitionedList.input(
                                backend,
                                Metric.L2,
                                Precision.BY_VALUES,
                                List.of(new Given(1, 0), new Given(2, value), new Given(3, 0)))
                            .metric()
                            .float64())
                    .as("%s", value)
                    .isEqualTo(float64));
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "ONE_SITE",
        "STRAY_ROWS",
        "FAR_SITES",
        "DECIMAL_LATTICE",
        "WHOLE_EARTH",
        "POLES_AND_DATE_LINE"
      })
  void peaksAgreeWithAScan(Float64Shape shape) {
    SplittableRandom random = new SplittableRandom(shape.ordinal());
    Points data = shape.draw(400, 2, random);
    Density gaussian = Density.GAUSSIAN.withMetric(shape.metric());
    float dc = checkPeaks(data, gaussian, random.nextInt(2, 12));
    // No pair of these points is near this cutoff, so every bit is one machine's.
    Density counting = Density.CUTOFF.withMetric(shape.metric()).withCutoff(1.2f * dc);
    checkPeaks(data, counting, random.nextInt(2, 12));
    try (DensityPeaks found = new BlockGraph(backend, data, counting, 7);
        DensityPeaks alone = backend.densityPeaks(data, counting)) {
      assertThat(found.rho()).isEqualTo(alone.rho());
      assertThat(found.delta()).isEqualTo(alone.delta());
      assertThat(found.denserNeighbors()).isEqualTo(alone.denserNeighbors());
      assertThat(found.cluster(Centres.automatic()).labels())
          .isEqualTo(alone.cluster(Centres.automatic()).labels());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-27, 1e27})
  void peaksAreFoundWhereFloat32CannotSquare(double scale) {
    checkPeaks(
        Points.of(new SplittableRandom(2).doubles(600, 0, scale).toArray(), 2),
        Density.GAUSSIAN,
        5);
  }

  @Test
  void theTwoPercentRuleFindsTheOnePointThatDiffers() {
    double[] line = new double[6000];
    line[4321] = 3e-25;
    try (DensityPeaks peaks = new BlockGraph(backend, Points.of(line, 1), Density.CUTOFF, 3)) {
      assertThat(peaks.cutoff()).isCloseTo(3e-25f, within(3e-29f));
    }
  }

  @Test
  void aLinkGoesToTheNearerOfTwoPointsThatFloat32WouldTie() {
    // Row 4 is between two pairs, of which the farther has the lower ids.
    Points line = Points.of(new double[] {-1 - 1e-12, -1.01, 1, 1.01, 0}, 1);
    try (DensityPeaks peaks = new BlockGraph(backend, line, Density.CUTOFF.withCutoff(0.1f), 5)) {
      assertThat(peaks.denserNeighbors()).containsExactly(-1, 0, 0, 2, 2);
    }
  }

  @Test
  void whatCannotBeMeasuredIsRefused() {
    assertRefused(
        Metric.HAVERSINE, Precision.FLOAT64, "id 7 has latitude 91.0 and longitude 5.0", 91, 5);
    assertRefused(
        Metric.HAVERSINE, Precision.FLOAT32, "id 7 has latitude 0.0 and longitude -181.0", 0, -181);
    assertRefused(
        Metric.HAVERSINE,
        Precision.FLOAT64,
        "id 7 does not fit the metric: haversine takes",
        1,
        2,
        3);
    assertRefused(Metric.HAVERSINE, Precision.FLOAT64, "id 7 has no vector");
    assertRefused(Metric.L2, Precision.FLOAT32, "id 7 has 1.0E30 at coordinate 1", 0, 1e30);
    assertRefused(Metric.L2, Precision.FLOAT64, "id 7 has 1.0E160 at coordinate 1", 0, 1e160);
    assertRefused(Metric.periodic(1, 2), Precision.FLOAT64, "the period has 2 lengths", 1, 2, 3);
    assertRefused(
        Metric.parse("periodic:1xinf"),
        Precision.FLOAT64,
        "id 7 has 1.0E160 at coordinate 1",
        1e160,
        1e160);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> new BlockGraph(backend, Points.of(new double[] {0.1, 0.1}, 1), Density.CUTOFF, 2))
        .withMessageContaining("all 2 points are equal");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                new BlockGraph(backend, Points.of(new double[] {0, 1e-100}, 1), Density.CUTOFF, 2))
        .withMessageContaining("scale the data");
  }

  private void assertRefused(Metric metric, Precision precision, String message, double... row) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> PartitionedList.input(backend, metric, precision, List.of(new Given(7, row))))
        .withMessageContaining(message);
  }

  private float checkPeaks(Points data, Density density, int blocks) {
    return Float64PeaksCases.check(data, density, new BlockGraph(backend, data, density, blocks));
  }

  /** Data that is its own queries stands for a self-join. */
  private void checkJoin(Points data, Points queries, int k, Metric metric, int blocks) {
    boolean self = data == queries;
    BlockSizing sizing = new BlockSizing(blocks, ROOMY);
    Input points = PartitionedList.input(backend, data, metric);
    List<Neighbour> found =
        (self
                ? BlockJoin.selfJoin(points, k, sizing)
                : BlockJoin.join(
                    points, PartitionedList.input(backend, queries, metric), k, sizing))
            .collect();
    assertThat(found).hasSize(queries.size() * k).doesNotHaveDuplicates();
    Float64Distances pairs = new Float64Distances(data, queries, metric);
    List<int[]> ranked =
        IntStream.range(0, queries.size())
            .mapToObj(query -> ranked(pairs, data.size(), query, self))
            .toList();
    try (KnnIndex index = backend.bruteForce(data, metric)) {
      Neighbors alone = self ? index.selfJoin(k) : index.search(queries, k);
      for (Neighbour each : found) {
        int query = PartitionedList.rowOf(each.query());
        int row = PartitionedList.rowOf(each.id());
        int expected = ranked.get(query)[each.rank()];
        double tolerance = pairs.tolerance(each.distance());
        assertThat(each.distance())
            .isCloseTo(pairs.distance(query, expected), within(tolerance))
            .isEqualTo(alone.preciseDistance(query, each.rank()));
        assertThat(row).isEqualTo(alone.id(query, each.rank()));
        if (tolerance == 0) {
          assertThat(row).isEqualTo(expected);
        }
      }
    }
  }

  private static int[] ranked(Float64Distances pairs, int size, int query, boolean self) {
    double[] scores =
        IntStream.range(0, size).mapToDouble(row -> pairs.score(query, row)).toArray();
    return IntStream.range(0, size)
        .filter(row -> !self || row != query)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> scores[row]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
