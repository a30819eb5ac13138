package dev.nearbench.internal.rows;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.MetricDefinition;
import java.util.Arrays;
import java.util.List;

/**
 * What is known of stored rows besides their values: the origin that was subtracted from them
 * before they were rounded to float32, and the names of their columns.
 *
 * @param origin a coordinate for each axis, or empty if nothing was subtracted
 * @param names a name for each axis, or empty
 */
public record Frame(List<Double> origin, List<String> names) {
  public static final Frame NONE = new Frame(List.of(), List.of());

  /** Returns the frame in which an index of a metric may keep rows that come in this one. */
  public Frame forMetric(Metric metric) {
    return MetricDefinition.of(metric).isTranslationInvariant()
        ? this
        : new Frame(List.of(), names);
  }

  /** Returns rows of this frame as they are in another. A box is two corners, and both move. */
  RowSource translate(RowSource rows, Frame target) {
    if (origin.equals(target.origin)) {
      return rows;
    }
    double[] offsets = new double[rows.dim()];
    Arrays.setAll(offsets, column -> originOf(column) - target.originOf(column));
    return new TranslatedRows(rows, offsets);
  }

  private double originOf(int column) {
    return origin.isEmpty() ? 0 : origin.get(column % origin.size());
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record TranslatedRows(RowSource rows, double[] offsets) implements RowSource {
    @Override
    public long size() {
      return rows.size();
    }

    @Override
    public int dim() {
      return rows.dim();
    }

    @Override
    public void read(long first, int count, float[] target, int offset) {
      rows.read(first, count, target, offset);
      for (int i = 0; i < count * offsets.length; i++) {
        target[offset + i] = (float) (target[offset + i] + offsets[i % offsets.length]);
      }
    }
  }
}
