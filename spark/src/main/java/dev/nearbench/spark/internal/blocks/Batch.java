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

/** A parcel's worth of input, checked and in the form that blocks hold. */
public final class Batch implements Serializable {
  private static final long serialVersionUID = 1;

  final Rows rows;
  final Survey survey;

  private Batch(Rows rows, Survey survey) {
    this.rows = rows;
    this.survey = survey;
  }

  /** Reads rows as the batches are asked for, up to the first that is bad. */
  public static Stream<Batch> read(Iterator<? extends InputRow> input, Space space) {
    return Stream.iterate(
            next(input, space),
            Optional::isPresent,
            last ->
                last.filter(batch -> batch.survey.fault().isEmpty())
                    .flatMap(batch -> next(input, space)))
        .map(Optional::orElseThrow);
  }

  private static Optional<Batch> next(Iterator<? extends InputRow> input, Space space) {
    if (!input.hasNext()) {
      return Optional.empty();
    }
    InputRow first = input.next();
    Filling filling = new Filling(first.dim(), space.metric());
    String fault = filling.add(first);
    while (fault.isEmpty() && !filling.isFull() && input.hasNext()) {
      fault = filling.add(input.next());
    }
    return Optional.of(
        fault.isEmpty()
            ? filling.batch()
            : new Batch(Rows.joined(List.of(), 0), Survey.faulty(fault)));
  }

  private static final class Filling {
    private final int dim;
    private final boolean cosine;
    private final float limit;
    private final long[] ids;
    private final float[] coordinates;
    private int size;
    private double rounding;

    Filling(int dim, Metric metric) {
      this.dim = dim;
      cosine =
          switch (MetricDefinition.of(metric).preparation()) {
            case NONE -> false;
            case UNIT_LENGTH -> true;
          };
      limit = CoordinateChecks.limit(metric, dim);
      ids = new long[Parcel.capacity(4L * dim + 8)];
      coordinates = new float[ids.length * dim];
    }

    boolean isFull() {
      return size == ids.length;
    }

    /** Returns what is wrong with the row, or nothing. */
    String add(InputRow row) {
      if (!row.hasId()) {
        return "a row has no id, or one that is not a whole number"
            + (size > 0 ? "; it follows id " + ids[size - 1] : "");
      }
      long id = row.id();
      if (row.dim() == 0) {
        return "id " + id + " has no vector";
      } else if (row.dim() != dim) {
        return Survey.mismatch(id, row.dim(), ids[0], dim);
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

    Batch batch() {
      Rows rows = new Rows(Arrays.copyOf(ids, size), Arrays.copyOf(coordinates, size * dim), dim);
      return new Batch(
          rows, new Survey(size, dim, ids[0], Box.around(rows), cosine ? 0 : rounding, ""));
    }
  }
}
