package dev.nearbench.internal.graph;

import dev.nearbench.internal.file.IndexFile;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph apart from its points.
 *
 * @param edges {@code degree} targets for each point in turn
 * @param entries the distinct points that a search starts from
 * @param nextCopies for each point the next higher id of an equal one, or {@link #NONE}; empty if
 *     no two are equal. Only the first of equal points is an entry or a target
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GraphLayout(int degree, int[] edges, int[] entries, int[] nextCopies) {
  public static final int MAX_DEGREE = 128;
  public static final int NONE = -1;

  private static final String EDGES = "edges";
  private static final String ENTRIES = "entries";
  private static final String COPIES = "copies";

  Map<String, int[]> toArrays() {
    return Map.of(EDGES, edges, ENTRIES, entries, COPIES, nextCopies);
  }

  /** Reads and checks the sections of a file. */
  static GraphLayout from(IndexFile file) {
    int size = file.rows().count();
    int[] edges = file.arrays().getOrDefault(EDGES, new int[0]);
    int[] entries = file.arrays().getOrDefault(ENTRIES, new int[0]);
    int[] copies = file.arrays().getOrDefault(COPIES, new int[0]);
    int degree = edges.length / size;
    if (degree < 1
        || degree > MAX_DEGREE
        || edges.length % size != 0
        || entries.length == 0
        || (copies.length != 0 && copies.length != size)
        || !Stream.of(edges, entries)
            .allMatch(ids -> IntStream.of(ids).allMatch(id -> id >= 0 && id < size))
        || !IntStream.range(0, copies.length)
            .allMatch(id -> copies[id] == NONE || (copies[id] > id && copies[id] < size))) {
      throw new IllegalArgumentException("its edges do not fit its points");
    }
    GraphLayout layout = new GraphLayout(degree, edges, entries, copies);
    if (!Reachability.reachesEachOnce(layout)) {
      throw new IllegalArgumentException("its edges do not lead to each of its points");
    }
    return layout;
  }

  /** Returns whether any point equals another. */
  public boolean hasCopies() {
    return nextCopies.length > 0;
  }
}
