package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.metric.UnitVectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Validated input rows in flat arrays, about as many as fit in one {@link BlockMessage}. */
public final class InputBatch implements Serializable {
  private static final long serialVersionUID = 1;

  final Rows rows;
  final InputSummary summary;

  private InputBatch(Rows rows, InputSummary summary) {
    this.rows = rows;
    this.summary = summary;
  }

  /** Reads batches lazily. A bad row ends the stream with a batch that holds only the fault. */
  public static Stream<InputBatch> read(
      Iterator<? extends InputRow> input, BlockMetric blockMetric) {
    return Stream.iterate(
            next(input, blockMetric),
            Optional::isPresent,
            last ->
                last.filter(batch -> batch.summary.fault().isEmpty())
                    .flatMap(batch -> next(input, blockMetric)))
        .map(Optional::orElseThrow);
  }

  private static Optional<InputBatch> next(
      Iterator<? extends InputRow> input, BlockMetric blockMetric) {
    if (!input.hasNext()) {
      return Optional.empty();
    }
    InputRow first = input.next();
    Builder builder = new Builder(first.dim(), blockMetric.original());
    String fault = builder.add(first);
    while (fault.isEmpty() && !builder.isFull() && input.hasNext()) {
      fault = builder.add(input.next());
    }
    return Optional.of(
        fault.isEmpty()
            ? builder.batch()
            : new InputBatch(Rows.concat(List.of(), 0), InputSummary.faulty(fault)));
  }

  private static final class Builder {
    private final int dim;
    private final boolean cosine;
    private final float limit;
    private final long[] ids;
    private final float[] coordinates;
    private int size;
    private double rounding;

    Builder(int dim, Metric metric) {
      this.dim = dim;
      cosine =
          switch (MetricDefinition.of(metric).preparation()) {
            case NONE -> false;
            case UNIT_LENGTH -> true;
          };
      limit = CoordinateChecks.limit(metric, dim);
      ids = new long[BlockMessage.capacity(4L * dim + 8)];
      coordinates = new float[ids.length * dim];
    }

    boolean isFull() {
      return size == ids.length;
    }

    /** Adds a row and returns the empty string, or returns what is wrong with the row. */
    String add(InputRow row) {
      if (!row.hasId()) {
        return "a row has no id, or one that is not a whole number"
            + (size > 0 ? "; it follows id " + ids[size - 1] : "");
      }
      long id = row.id();
      if (row.dim() == 0) {
        return "id " + id + " has no vector";
      } else if (row.dim() != dim) {
        return InputSummary.mismatch(id, row.dim(), ids[0], dim);
      }
      for (int axis = 0; axis < dim; axis++) {
        double value = row.at(axis);
        if (!(Math.abs((float) value) <= limit)) {
          return "id " + id + " has " + badCoordinate(value, axis);
        }
        coordinates[size * dim + axis] = (float) value;
        rounding = Math.max(rounding, Math.abs(value - (float) value));
      }
      if (cosine && !UnitVectors.normalise(coordinates, size * dim, dim, coordinates)) {
        return "id " + id + " is a zero vector, which has no cosine distance; remove it";
      }
      ids[size++] = id;
      return "";
    }

    private String badCoordinate(double value, int axis) {
      return Double.isNaN(value)
          ? "no number at coordinate " + axis
          : value + " at coordinate " + axis + "; coordinates must lie within " + limit + " of 0";
    }

    InputBatch batch() {
      Rows rows = new Rows(Arrays.copyOf(ids, size), Arrays.copyOf(coordinates, size * dim), dim);
      return new InputBatch(
          rows, new InputSummary(size, dim, ids[0], Box.around(rows), cosine ? 0 : rounding, ""));
    }
  }

  /** A row as the user gave it. */
  public interface InputRow {
    boolean hasId();

    long id();

    /** Returns the number of coordinates, which is 0 if there is no vector. */
    int dim();

    /** Returns a coordinate, or NaN if it is missing. */
    double at(int axis);
  }
}
