package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Points;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.HeapRows;
import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.List;

/** Rows of coordinates in one array, of float32 or of float64. The array is never written. */
public sealed interface CoordinateArray extends Serializable {
  /** Joins some parts, in float64 if any of them is. */
  static CoordinateArray concat(List<CoordinateArray> parts, int dim) {
    int length = Math.multiplyExact(parts.stream().mapToInt(CoordinateArray::size).sum(), dim);
    if (parts.stream().anyMatch(Float64.class::isInstance)) {
      DoubleBuffer all = DoubleBuffer.allocate(length);
      parts.forEach(part -> all.put(part.doubles()));
      return new Float64(all.array(), dim);
    }
    FloatBuffer all = FloatBuffer.allocate(length);
    parts.forEach(part -> all.put(part.floats()));
    return new Float32(all.array(), dim);
  }

  int dim();

  /** Returns the number of rows. */
  int size();

  /** Returns the size of one coordinate. */
  int valueBytes();

  double at(int row, int axis);

  /** Returns the values, rounded if they are float64. */
  float[] floats();

  double[] doubles();

  CoordinateArray pick(int[] rows);

  Points points();

  /** Rows of float32. */
  record Float32(float[] floats, int dim) implements CoordinateArray {
    @Override
    public int size() {
      return dim == 0 ? 0 : floats.length / dim;
    }

    @Override
    public int valueBytes() {
      return Float.BYTES;
    }

    @Override
    public double at(int row, int axis) {
      return floats[row * dim + axis];
    }

    @Override
    public double[] doubles() {
      return new HeapRows(floats, dim, false).doubles();
    }

    @Override
    public CoordinateArray pick(int[] rows) {
      float[] picked = new float[rows.length * dim];
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(floats, rows[i] * dim, picked, i * dim, dim);
      }
      return new Float32(picked, dim);
    }

    @Override
    public Points points() {
      return Points.of(floats, dim);
    }
  }

  /** Rows of float64. */
  record Float64(double[] doubles, int dim) implements CoordinateArray {
    @Override
    public int size() {
      return doubles.length / dim;
    }

    @Override
    public int valueBytes() {
      return Double.BYTES;
    }

    @Override
    public double at(int row, int axis) {
      return doubles[row * dim + axis];
    }

    @Override
    public float[] floats() {
      return points().toArray();
    }

    @Override
    public CoordinateArray pick(int[] rows) {
      return new Float64(new DoubleRows(doubles, dim, false).select(rows).doubles(), dim);
    }

    @Override
    public Points points() {
      return Points.of(doubles, dim);
    }
  }
}
