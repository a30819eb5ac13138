package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Metric;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.metric.MetricDefinition;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Validated input rows in flat arrays, about as many as fit in one {@link BlockMessage}. They are
 * not rounded or prepared yet, since the precision of a search may depend on all of its input.
 */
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
      Iterator<? extends InputRow> input, BlockMetric metric, Precision precision) {
    return Stream.iterate(
            next(input, metric, precision),
            Optional::isPresent,
            last ->
                last.filter(batch -> batch.summary.fault().isEmpty())
                    .flatMap(batch -> next(input, metric, precision)))
        .map(Optional::orElseThrow);
  }

  private static Optional<InputBatch> next(
      Iterator<? extends InputRow> input, BlockMetric metric, Precision precision) {
    if (!input.hasNext()) {
      return Optional.empty();
    }
    InputRow first = input.next();
    Builder builder = new Builder(first.dim(), metric.original(), precision);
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
    private final Metric metric;
    private final Optional<String> unsupportedReason;
    private final double[] limits;
    private final long[] ids;
    private final double[] coordinates;
    private int size;

    Builder(int dim, Metric metric, Precision precision) {
      this.dim = dim;
      this.metric = metric;
      unsupportedReason = Float64Metric.unsupportedReason(metric, dim);
      limits = new double[dim];
      if (dim > 0 && unsupportedReason.isEmpty()) {
        Float64Metric inFloat64 = new Float64Metric(metric, dim);
        Arrays.setAll(limits, axis -> limit(inFloat64, axis, precision));
      }
      ids = new long[BlockMessage.capacity(4L * dim + 8)];
      coordinates = new double[ids.length * dim];
    }

    /** Returns the largest valid magnitude on an axis. Scaling and wrapping take any finite one. */
    private static double limit(Float64Metric metric, int axis, Precision precision) {
      return switch (MetricDefinition.of(metric.metric()).preparation()) {
        case UNIT_LENGTH -> Double.MAX_VALUE;
        case EMBEDDING ->
            metric.periods().length > 0 && Double.isInfinite(metric.periods()[axis])
                ? metric.limit()
                : Double.MAX_VALUE;
        case NONE ->
            precision == Precision.FLOAT32
                ? CoordinateChecks.limit(metric.metric(), metric.dim())
                : metric.limit();
      };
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
      } else if (unsupportedReason.isPresent()) {
        return "id " + id + " does not fit the metric: " + unsupportedReason.get();
      }
      for (int axis = 0; axis < dim; axis++) {
        double value = row.at(axis);
        if (!(Math.abs(value) <= limits[axis])) {
          return "id " + id + " has " + badCoordinate(value, axis);
        }
        coordinates[size * dim + axis] = value;
      }
      ids[size++] = id;
      return switch (MetricDefinition.of(metric).preparation()) {
        case NONE -> "";
        case UNIT_LENGTH -> checkDirection(size - 1);
        case EMBEDDING -> metric.equals(Metric.HAVERSINE) ? checkDegrees(size - 1) : "";
      };
    }

    private String badCoordinate(double value, int axis) {
      return Double.isNaN(value)
          ? "no number at coordinate " + axis
          : value
              + " at coordinate "
              + axis
              + "; coordinates must lie within "
              + limits[axis]
              + " of 0";
    }

    private String checkDirection(int row) {
      return Arrays.stream(coordinates, row * dim, (row + 1) * dim).anyMatch(value -> value != 0)
          ? ""
          : "id " + ids[row] + " is a zero vector, which has no cosine distance; remove it";
    }

    private String checkDegrees(int row) {
      return Float64Metric.badDegrees(coordinates[2 * row], coordinates[2 * row + 1])
          .map(reason -> "id " + ids[row] + " " + reason)
          .orElse("");
    }

    /** Stores the rows as float32 if that loses nothing. */
    InputBatch batch() {
      double[] values = Arrays.copyOf(coordinates, size * dim);
      double low = 0;
      double high = 0;
      boolean integers = true;
      boolean floats = true;
      for (double value : values) {
        low = Math.min(low, value);
        high = Math.max(high, value);
        integers &= value == Math.rint(value);
        floats &= value == (float) value;
      }
      CoordinateArray wide = new CoordinateArray.Float64(values, dim);
      return new InputBatch(
          new Rows(
              Arrays.copyOf(ids, size),
              floats ? new CoordinateArray.Float32(wide.floats(), dim) : wide),
          new InputSummary(size, dim, ids[0], low, high, integers, ""));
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
