package dev.nearbench.bench.internal.knn;

import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Which queries grade an approximate search, and which tune its effort. No query does both. They
 * are numbered in one pool: the problem's own, which are timed, and then spare ones of the same
 * source.
 *
 * @param graded the timed queries that are graded
 * @param extra spare queries that are graded too, where the timed ones are few
 * @param tuning none unless a recall is asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record QuerySplit(Points timed, Points spare, int[] graded, int[] extra, int[] tuning) {
  /** This many queries give a recall near 0.9 a standard error of about 0.003. */
  private static final int ENOUGH = 2000;

  /** With fewer spare queries than this, some of the timed ones tune the effort. */
  private static final int MIN_TUNING = 500;

  static final int MAX_GRADED = 10_000;

  static QuerySplit of(Problem problem, Inputs inputs, boolean tuned) {
    int timed = problem.queries();
    int wantedExtra = Math.max(0, ENOUGH - timed);
    Points spare = inputs.spareQueries(problem, wantedExtra + (tuned ? ENOUGH : 0));
    int end = timed + spare.size();
    int spareTuning =
        tuned && spare.size() >= MIN_TUNING
            ? Sizes.clamp(spare.size() - wantedExtra, MIN_TUNING, ENOUGH)
            : 0;
    int[] tuning =
        tuned && spareTuning == 0
            ? Distances.evenlySpaced(timed, Math.min(ENOUGH, timed / 2)).toArray()
            : IntStream.range(end - spareTuning, end).toArray();
    return new QuerySplit(
        inputs.queries(problem),
        spare,
        Distances.evenlySpaced(timed, MAX_GRADED)
            .filter(query -> Arrays.binarySearch(tuning, query) < 0)
            .toArray(),
        IntStream.range(timed, Math.min(timed + wantedExtra, end - spareTuning)).toArray(),
        tuning);
  }

  /** Returns the queries with some numbers in the pool. */
  Points select(int[] numbers) {
    int dim = timed.dim();
    float[] rows = new float[numbers.length * dim];
    for (int i = 0; i < numbers.length; i++) {
      boolean isSpare = numbers[i] >= timed.size();
      SourcePoints.of(isSpare ? spare : timed)
          .sharedRows()
          .read(numbers[i] - (isSpare ? timed.size() : 0), 1, rows, i * dim);
    }
    return Points.of(rows, dim);
  }

  /** Returns the numbers of all the queries that are graded: the timed ones, then the extra. */
  int[] allGraded() {
    return IntStream.concat(IntStream.of(graded), IntStream.of(extra)).toArray();
  }
}
