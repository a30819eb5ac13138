package dev.nearbench.bench.internal.knn;

import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Queries that are sent some at a time. Methods cache their copies of them by identity. */
public final class QueryBatches {
  private final Points all;
  private final int size;
  private final List<Points> batches;

  QueryBatches(Points all, int size) {
    this.all = all;
    this.size = Math.min(size, all.size());
    RowSource rows = SourcePoints.of(all).sharedRows();
    batches =
        size >= all.size()
            ? List.of(all)
            : IntStream.range(0, Sizes.ceilDiv(all.size(), size))
                .map(batch -> batch * size)
                .mapToObj(first -> rows.copy(first, Math.min(size, all.size() - first)))
                .map(batch -> Points.of(batch, all.dim()))
                .toList();
  }

  public Points all() {
    return all;
  }

  /** Returns the queries in every batch but the last. */
  public int size() {
    return size;
  }

  public List<Points> batches() {
    return batches;
  }

  /** Returns the results of the batches as one. */
  Neighbors join(List<Neighbors> parts) {
    return parts.size() == 1 ? parts.get(0) : new Joined(parts, size, all.size(), parts.get(0).k());
  }

  private record Joined(List<Neighbors> parts, int size, int queries, int k) implements Neighbors {
    @Override
    public int id(int query, int rank) {
      return parts.get(query / size).id(query % size, rank);
    }

    @Override
    public float distance(int query, int rank) {
      return parts.get(query / size).distance(query % size, rank);
    }

    @Override
    public double preciseDistance(int query, int rank) {
      return parts.get(query / size).preciseDistance(query % size, rank);
    }

    @Override
    public int[] ids() {
      return parts.stream().flatMapToInt(part -> IntStream.of(part.ids())).toArray();
    }

    @Override
    public float[] distances() {
      FloatBuffer all = FloatBuffer.allocate(queries * k);
      parts.forEach(part -> all.put(part.distances()));
      return all.array();
    }
  }
}
