package dev.nearbench.internal.rows;

import dev.nearbench.Points;
import dev.nearbench.internal.Lifetime;
import java.util.stream.IntStream;

/** The implementation of {@link Points}: a source of rows, and what their file says of them. */
public class SourcePoints implements Points {
  private final RowSource rows;
  private final RowMetadata metadata;

  public SourcePoints(RowSource rows, RowMetadata metadata) {
    this.rows = rows;
    this.metadata = metadata;
  }

  /** Returns the points themselves, or a copy if a user's own class implements them. */
  public static SourcePoints of(Points points) {
    return points instanceof SourcePoints own
        ? own
        : new SourcePoints(new HeapRows(points.toArray(), points.dim(), false), RowMetadata.NONE);
  }

  /** Returns any points' coordinates as float32, for reading only, with no copy where possible. */
  public static float[] arrayOf(Points points) {
    return of(points).rows.array();
  }

  /** Returns any points' rows, for reading only. */
  public static RowSource rowsOf(Points points) {
    return of(points).rows;
  }

  /** Returns consecutive rows of points that are not resident. Float32 ones are not copied. */
  public static Points slice(Points points, int first, int count) {
    RowSource rows = of(points).sharedRows();
    return new SourcePoints(
        rows.isFloat64()
            ? rows.select(IntStream.range(first, first + count).toArray())
            : rows.slice(first, count),
        RowMetadata.NONE);
  }

  /** Returns a copy of chosen rows of points on the heap. */
  public static Points select(Points points, int[] rows) {
    return new SourcePoints(of(points).sharedRows().select(rows), RowMetadata.NONE);
  }

  /** Does as {@link #arrayOf}, in float64. */
  public static double[] doublesOf(Points points) {
    return of(points).rows.doubles();
  }

  public static boolean isFloat64(Points points) {
    return points instanceof SourcePoints own && own.rows.isFloat64();
  }

  public static RowMetadata metadataOf(Points points) {
    return points instanceof SourcePoints own ? own.metadata : RowMetadata.NONE;
  }

  /** Returns the rows for work that is shared among backends. */
  public RowSource sharedRows() {
    return rows;
  }

  /** Returns the rows for a call to the backend that has this lifetime. */
  public RowSource rowsOn(Lifetime backend) {
    return rows;
  }

  @Override
  public final int size() {
    return rows.count();
  }

  @Override
  public final int dim() {
    return rows.dim();
  }

  @Override
  public float[] toArray() {
    return rows.copy(0, size());
  }

  @Override
  public double[] toDoubleArray() {
    return rows.isFloat64() ? rows.doubles().clone() : rows.doubles();
  }
}
