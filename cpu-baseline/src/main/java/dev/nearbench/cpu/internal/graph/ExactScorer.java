package dev.nearbench.cpu.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.RowSource;

/**
 * Gives the upper half of each point's {@link ScoredId}. The order of a sum is fixed, so four are
 * made at once to hide their latency.
 */
final class ExactScorer implements RowScorer {
  private final float[] rows;
  private final float[] query;
  private final boolean distance;

  ExactScorer(RowSource points, Metric metric) {
    rows = points.array();
    query = new float[points.dim()];
    distance = Score.of(metric).isDistance();
  }

  @Override
  public void setQuery(float[] queries, int at) {
    System.arraycopy(queries, at, query, 0, query.length);
  }

  @Override
  public void score(int[] ids, int count, int[] scores) {
    int dim = query.length;
    for (int i = 0; i < count; i += 4) {
      int at0 = ids[i] * dim;
      int at1 = ids[Math.min(i + 1, count - 1)] * dim;
      int at2 = ids[Math.min(i + 2, count - 1)] * dim;
      int at3 = ids[Math.min(i + 3, count - 1)] * dim;
      float sum0 = 0;
      float sum1 = 0;
      float sum2 = 0;
      float sum3 = 0;
      for (int axis = 0; axis < dim; axis++) {
        sum0 = add(sum0, query[axis], rows[at0 + axis]);
        sum1 = add(sum1, query[axis], rows[at1 + axis]);
        sum2 = add(sum2, query[axis], rows[at2 + axis]);
        sum3 = add(sum3, query[axis], rows[at3 + axis]);
      }
      scores[i] = ordered(sum0);
      scores[i + 1] = ordered(sum1);
      scores[i + 2] = ordered(sum2);
      scores[i + 3] = ordered(sum3);
    }
  }

  private float add(float sum, float a, float b) {
    return distance ? Math.fma(a - b, a - b, sum) : Math.fma(a, b, sum);
  }

  private int ordered(float sum) {
    return (int) (ScoredId.of(distance ? sum : 0 - sum, 0) >> 32);
  }
}
