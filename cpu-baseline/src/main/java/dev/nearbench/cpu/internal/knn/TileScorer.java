package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;

/** The exact scores of any rows against one set of points, by {@link Tiles}. */
public final class TileScorer {
  private final Tiles tiles = Tiles.best();
  private final Panels points;

  /** Receives scores in chunks. It may overwrite a chunk, rounded up to whole vectors. */
  @FunctionalInterface
  public interface Sink {
    /** Receives {@code scores[from..end)}: a row's scores to the points from {@code point} on. */
    void take(int row, int point, float[] scores, int from, int end);
  }

  public TileScorer(Workers workers, float[] rows, int dim) {
    points = Panels.of(workers, rows, dim, tiles.width());
  }

  /** Uses only the chosen rows as the points, and copies them on the calling thread. */
  public TileScorer(float[] rows, int dim, int[] chosen) {
    points = Panels.of(gather(rows, dim, chosen), 0, chosen.length, dim, tiles.width());
  }

  public static float[] gather(float[] rows, int dim, int[] chosen) {
    float[] gathered = new float[chosen.length * dim];
    for (int i = 0; i < chosen.length; i++) {
      System.arraycopy(rows, chosen[i] * dim, gathered, i * dim, dim);
    }
    return gathered;
  }

  /** Returns the row stride, in floats, of a matrix with this many columns. */
  public static int pitch(int columns) {
    int width = Tiles.best().width();
    // An odd number of panels, so that the rows of a tile do not share cache sets.
    return (Sizes.ceilDiv(columns, width) | 1) * width;
  }

  /** Allocates a matrix for {@link #fill}, padded to whole tiles. */
  public static float[] matrix(int rows, int columns) {
    return new float[Math.multiplyExact(Sizes.roundUp(rows, Tiles.ROWS), pitch(columns))];
  }

  public float[] toRows() {
    return points.asRows().array();
  }

  /** Gives a sink all the scores of {@code count} rows, which it sees numbered from 0. */
  public void scan(Metric metric, float[] rows, int first, int count, Sink sink) {
    Panels panels = Panels.of(rows, first, count, points.dim, Tiles.ROWS);
    int chunk = points.cachedPoints();
    float[] scores = new float[Tiles.ROWS * chunk];
    for (int left = 0, columns; left < points.count; left += columns) {
      columns = Math.min(chunk, points.count - left);
      for (int top = 0; top < count; top += Tiles.ROWS) {
        for (int column = 0; column < columns; column += points.width) {
          tiles.score(metric, panels, top, points, left + column, scores, column, chunk);
        }
        for (int row = 0; row < Math.min(Tiles.ROWS, count - top); row++) {
          sink.take(top + row, left, scores, row * chunk, row * chunk + columns);
        }
      }
    }
  }

  /** Writes the scores of {@code count} rows to the top of a {@link #matrix}. */
  public void fill(Metric metric, float[] rows, int first, int count, float[] matrix) {
    Panels panels = Panels.of(rows, first, count, points.dim, Tiles.ROWS);
    int pitch = pitch(points.count);
    int chunk = points.cachedPoints();
    for (int left = 0; left < points.count; left += chunk) {
      for (int top = 0; top < count; top += Tiles.ROWS) {
        for (int column = left;
            column < Math.min(points.count, left + chunk);
            column += points.width) {
          tiles.score(metric, panels, top, points, column, matrix, top * pitch + column, pitch);
        }
      }
    }
  }
}
