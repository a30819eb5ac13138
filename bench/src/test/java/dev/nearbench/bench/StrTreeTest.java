package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** The R-tree against JTS's. Coordinates are whole numbers, so both compute exactly. */
class StrTreeTest {
  private static final int N = 3000;
  private static final int QUERIES = 200;

  private final Random random = new Random(4);

  @ParameterizedTest
  @MethodSource("dev.nearbench.bench.Available#backends")
  void windowsFindTheSameBoxes(String name) {
    List<Envelope> boxes = envelopes(N, 40);
    List<Envelope> windows = envelopes(QUERIES, 150);
    STRtree theirs = load(boxes);
    try (Backend backend = Backends.open(name)) {
      Matches found =
          backend
              .rTree(Boxes.of(corners(boxes, 4), 2))
              .overlapping(Boxes.of(corners(windows, 4), 2));
      assertThat(found.ids().length).isGreaterThan(QUERIES);
      for (int query = 0; query < QUERIES; query++) {
        List<?> expected = theirs.query(windows.get(query));
        assertThat(
                Arrays.copyOfRange(
                    found.ids(), (int) found.offsets()[query], (int) found.offsets()[query + 1]))
            .isEqualTo(expected.stream().mapToInt(Integer.class::cast).sorted().toArray());
      }
    }
  }

  /** JTS breaks ties in its own way, so the distances are compared. */
  @ParameterizedTest
  @MethodSource("dev.nearbench.bench.Available#backends")
  void theJoinFindsEquallyNearPoints(String name) {
    int k = 7;
    List<Envelope> points = envelopes(N, 1);
    List<Envelope> queries = envelopes(QUERIES, 1);
    STRtree theirs = load(points);
    try (Backend backend = Backends.open(name)) {
      Neighbors found =
          backend
              .rTree(Points.of(corners(points, 2), 2))
              .search(Points.of(corners(queries, 2), 2), k);
      for (int i = 0; i < QUERIES; i++) {
        int row = i;
        Envelope query = queries.get(row);
        Object[] expected =
            theirs.nearestNeighbour(
                query,
                -1,
                (a, b) -> ((Envelope) a.getBounds()).distance((Envelope) b.getBounds()),
                k);
        assertThat(
                IntStream.range(0, k)
                    .mapToDouble(rank -> points.get(found.id(row, rank)).distance(query))
                    .toArray())
            .isEqualTo(
                Stream.of(expected)
                    .mapToDouble(id -> points.get((Integer) id).distance(query))
                    .sorted()
                    .toArray());
      }
    }
  }

  private List<Envelope> envelopes(int count, int sides) {
    return Stream.generate(
            () -> {
              int x = random.nextInt(2000);
              int y = random.nextInt(2000);
              return new Envelope(x, x + random.nextInt(sides), y, y + random.nextInt(sides));
            })
        .limit(count)
        .toList();
  }

  private static STRtree load(List<Envelope> envelopes) {
    STRtree tree = new STRtree();
    IntStream.range(0, envelopes.size()).forEach(id -> tree.insert(envelopes.get(id), id));
    return tree;
  }

  private static float[] corners(List<Envelope> envelopes, int width) {
    float[] values = new float[envelopes.size() * width];
    for (int i = 0; i < values.length; i++) {
      Envelope box = envelopes.get(i / width);
      values[i] =
          (float)
              new double[] {box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()}[i % width];
    }
    return values;
  }
}
