package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code brute-force-merge}: distance-matrix blocks, then a truncated merge sort of each row. */
public final class MergeSearch implements CpuKnnEngine.PanelSearch {
  /** The scores that a thread holds at once. */
  private static final int MATRIX_FLOATS = 1 << 19;

  private static final int MIN_CHUNK = 32;

  private final Workers workers;
  private final Panels data;
  private final Metric metric;
  private final Tiles tiles = Tiles.best();

  public MergeSearch(Workers workers, Panels data, Metric metric) {
    this.workers = workers;
    this.data = data;
    this.metric = metric;
  }

  @Override
  public void search(List<SearchTask> tasks) {
    int rows = Sizes.roundUp(tasks.get(0).queries(), Tiles.ROWS);
    // An odd number of panels, so that the rows of a tile do not share cache sets.
    int pitch = (Math.min(data.panelCount(), MATRIX_FLOATS / rows / data.width) | 1) * data.width;
    float[][] matrices = new float[Math.min(workers.threads(), tasks.size())][rows * pitch];
    // The threads run in lockstep, so that the listener can time each phase.
    for (int first = 0; first < tasks.size(); first += matrices.length) {
      List<TaskCursor> wave = new ArrayList<>();
      for (int i = 0; i < matrices.length && first + i < tasks.size(); i++) {
        wave.add(new TaskCursor(tasks.get(first + i), matrices[i], pitch));
      }
      while (!wave.isEmpty()) {
        Interrupts.check();
        workers.phase("distances", () -> workers.forEach(wave, TaskCursor::distances));
        workers.phase("selection", () -> workers.forEach(wave, TaskCursor::select));
        wave.removeIf(TaskCursor::finished);
      }
    }
  }

  /** A task's progress through its points, one block of the distance matrix at a time. */
  private final class TaskCursor {
    private final SearchTask task;
    private final Panels queries;
    private final float[] matrix;
    private final int pitch;
    private final long[] chunk;
    private int firstPoint;

    TaskCursor(SearchTask task, float[] matrix, int pitch) {
      this.task = task;
      this.matrix = matrix;
      this.pitch = pitch;
      queries = task.begin();
      chunk = new long[Sizes.clamp(task.k(), MIN_CHUNK, pitch)];
      firstPoint = task.firstPoint();
    }

    boolean finished() {
      return columns() == 0;
    }

    void distances() {
      int columns = columns();
      int cached = data.cachedPoints();
      for (int left = 0; left < columns; left += cached) {
        for (int query = 0; query < task.queries(); query += Tiles.ROWS) {
          for (int column = left; column < Math.min(columns, left + cached); column += data.width) {
            tiles.score(
                metric,
                queries,
                query,
                data,
                firstPoint + column,
                matrix,
                query * pitch + column,
                pitch);
          }
        }
      }
    }

    void select() {
      for (int query = 0; query < task.queries(); query++) {
        selectRow(query * pitch, query * pitch + columns(), task.listStart(query));
      }
      firstPoint += columns();
    }

    /**
     * Merges a matrix row into a query's result list, in sorted chunks. Ids ascend along a row, so
     * a score that ties with the k-th is dropped.
     */
    private void selectRow(int start, int end, int listStart) {
      for (int at = start; at < end; ) {
        float kth = ScoredId.score(task.lists()[listStart + task.k() - 1]);
        int count = 0;
        while (count < chunk.length && at < end) {
          at = tiles.nextBelow(matrix, at, end, kth);
          if (at < end) {
            chunk[count++] = ScoredId.of(matrix[at], firstPoint + at - start);
            at++;
          }
        }
        Arrays.sort(chunk, 0, count);
        TopK.merge(task.lists(), listStart, task.k(), chunk, 0, count);
      }
    }

    private int columns() {
      return Math.min(pitch, task.endPoint() - firstPoint);
    }
  }
}
