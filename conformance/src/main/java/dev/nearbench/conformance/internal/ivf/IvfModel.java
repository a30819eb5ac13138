package dev.nearbench.conformance.internal.ivf;

import dev.nearbench.IvfIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What an inverted file of float32 points must answer, given its centres, in plain loops. */
public final class IvfModel {
  private final Points data;
  private final Metric metric;
  private final Points centres;
  private final int[] lists;

  public IvfModel(Points data, IvfIndex index) {
    this.data = data;
    metric = index.metric();
    centres = Points.of(index.centres().toArray(), data.dim());
    lists = index.listsOfPoints();
  }

  /** Checks that some of the points are in the list of their nearest centre. */
  public void checkLists(int samples) {
    for (KnnReference.Row row :
        new KnnReference(centres, prepared(data), Metric.L2).answer(1, samples).rows()) {
      Expect.that(
          lists[row.query()] == row.ids()[0], "point " + row.query() + " in list " + row.ids()[0]);
    }
  }

  /** Checks that some of the queries found the exact neighbours among their nearest lists. */
  public void checkSearch(Points queries, Neighbors found, int probes, int samples) {
    int[] sizes = new int[centres.size()];
    IntStream.of(lists).forEach(list -> sizes[list]++);
    Distances pairs = new Distances(data, queries, metric);
    Metric probing = metric.equals(Metric.COSINE) ? Metric.L2 : metric;
    new KnnReference(centres, prepared(queries), probing)
        .answer(centres.size(), samples).rows().parallelStream()
            .forEach(
                nearest -> {
                  BitSet probed = new BitSet();
                  for (int rank = 0, held = 0; rank < probes || held < found.k(); rank++) {
                    probed.set(nearest.ids()[rank]);
                    held += sizes[nearest.ids()[rank]];
                  }
                  checkQuery(pairs, found, nearest.query(), probed);
                });
  }

  private void checkQuery(Distances pairs, Neighbors found, int query, BitSet probed) {
    long[] orders =
        IntStream.range(0, lists.length)
            .filter(id -> probed.get(lists[id]))
            .mapToLong(id -> pairs.order(query, id))
            .sorted()
            .toArray();
    for (int rank = 0; rank < found.k(); rank++) {
      int id = (int) orders[rank];
      pairs.expectNeighbour(found, query, rank, id);
    }
  }

  private Points prepared(Points points) {
    return Points.of(Distances.prepared(points, metric), points.dim());
  }
}
