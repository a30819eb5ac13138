package dev.nearbench.internal.rows;

import dev.nearbench.Points;
import dev.nearbench.internal.Lifetime;

/** The implementation of {@link Points}: a source of rows, and the frame they are stored in. */
public class SourcePoints implements Points {
  private final RowSource rows;
  private final Frame frame;

  public SourcePoints(RowSource rows, Frame frame) {
    this.rows = rows;
    this.frame = frame;
  }

  /** Returns the points themselves, or a copy if a user's own class implements them. */
  public static SourcePoints of(Points points) {
    return points instanceof SourcePoints own
        ? own
        : new SourcePoints(new HeapRows(points.toArray(), points.dim(), false), Frame.NONE);
  }

  /** Returns any points' coordinates for reading only, with no copy where possible. */
  public static float[] arrayOf(Points points) {
    SourcePoints source = of(points);
    return source.frame.translate(source.rows, Frame.NONE).array();
  }

  public final Frame frame() {
    return frame;
  }

  /** Returns the rows in a frame, for work that is shared among backends. */
  public RowSource sharedRows(Frame target) {
    return frame.translate(rows, target);
  }

  /** Returns the rows in a frame, for a call to the backend that has this lifetime. */
  public RowSource rowsOn(Lifetime backend, Frame target) {
    return frame.translate(rows, target);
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
    return frame.translate(rows, Frame.NONE).copy(0, size());
  }
}
