package dev.nearbench.bench.internal.data;

import static dev.nearbench.internal.Sizes.clamp;
import static java.util.stream.Collectors.toCollection;

import dev.nearbench.Points;
import dev.nearbench.internal.HostPoints;
import dev.nearbench.internal.Seeds;
import dev.nearbench.reports.internal.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The points that a run's problems stand for: generated from its seed, or drawn from a file. */
public final class Inputs {
  /** The parameter of a problem that chooses a file's columns. */
  public static final String COLUMNS = "columns";

  private static final int MOST_DEFAULT_QUERIES = 1000;

  private final long seed;
  private final Map<List<String>, Points> files = new HashMap<>();

  public Inputs(long seed) {
    this.seed = seed;
  }

  /** Returns the run's seed. */
  public long seed() {
    return seed;
  }

  /**
   * Returns a problem on a file with its dimension, and any size left at 0, taken from the file.
   */
  public Problem fitted(Problem asked) {
    Points file = file(asked);
    int queries =
        asked.queries() > 0 ? asked.queries() : clamp(file.size() / 10, 1, MOST_DEFAULT_QUERIES);
    int n = asked.n() > 0 ? asked.n() : Math.max(1, file.size() - queries);
    if ((long) n + queries > file.size()) {
      throw new IllegalArgumentException(
          asked.data()
              + " has "
              + file.size()
              + " rows, too few for n = "
              + n
              + " and "
              + queries
              + " other rows as queries");
    }
    if (asked.dim() > 0 && asked.dim() != file.dim()) {
      throw new IllegalArgumentException(
          asked.data()
              + " has dimension "
              + file.dim()
              + ", not "
              + asked.dim()
              + "; choose fewer with --columns");
    }
    return new Problem(
        asked.kind(),
        asked.data(),
        n,
        queries,
        file.dim(),
        asked.k(),
        asked.metric(),
        asked.params());
  }

  /** Returns a problem's data. From a file, it is the first rows after a seeded shuffle. */
  public Points data(Problem problem) {
    return Generator.named(problem.data())
        .map(generator -> generator.points(problem.n(), problem.dim(), seed, 0))
        .orElseGet(() -> shuffledRows(file(problem), 0, problem.n()));
  }

  /** Returns a problem's queries. From a file, they are the last rows after the same shuffle. */
  public Points queries(Problem problem) {
    return Generator.named(problem.data())
        .map(generator -> generator.points(problem.queries(), problem.dim(), seed, 1))
        .orElseGet(
            () ->
                shuffledRows(
                    file(problem), file(problem).size() - problem.queries(), problem.queries()));
  }

  /** Returns all the rows of a problem's file, in their own order. */
  public Points file(Problem problem) {
    String columns = problem.params().getOrDefault(COLUMNS, "");
    return files.computeIfAbsent(
        List.of(problem.data(), columns),
        key -> PointFile.read(Path.of(problem.data()), new Columns(columns)).points());
  }

  private Points shuffledRows(Points file, int first, int count) {
    List<Integer> order =
        IntStream.range(0, file.size()).boxed().collect(toCollection(ArrayList::new));
    Collections.shuffle(order, Seeds.random(seed, 0, 0));
    int dim = file.dim();
    float[] rows = new float[count * dim];
    for (int row = 0; row < count; row++) {
      System.arraycopy(
          HostPoints.arrayOf(file), order.get(first + row) * dim, rows, row * dim, dim);
    }
    return Points.of(rows, dim);
  }
}
