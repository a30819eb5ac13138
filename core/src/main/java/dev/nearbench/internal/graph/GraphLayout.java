package dev.nearbench.internal.graph;

import dev.nearbench.internal.file.IndexFile;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  private static final String SHARDS = "shards";

  /** Returns the sections for the graphs of one or more shards. */
  static Map<String, int[]> toArrays(List<GraphLayout> shards) {
    Map<String, int[]> arrays = new TreeMap<>();
    for (int shard = 0; shard < shards.size(); shard++) {
      String suffix = shards.size() == 1 ? "" : "." + shard;
      arrays.put(EDGES + suffix, shards.get(shard).edges);
      arrays.put(ENTRIES + suffix, shards.get(shard).entries);
      arrays.put(COPIES + suffix, shards.get(shard).nextCopies);
    }
    if (shards.size() > 1) {
      arrays.put(SHARDS, shards.stream().mapToInt(GraphLayout::size).toArray());
    }
    return arrays;
  }

  /** Reads and checks the sections of a file. */
  static List<GraphLayout> from(IndexFile file) {
    int[] sizes = file.arrays().getOrDefault(SHARDS, new int[] {file.rows().count()});
    if (IntStream.of(sizes).anyMatch(size -> size < 1)
        || IntStream.of(sizes).asLongStream().sum() != file.rows().size()) {
      throw new IllegalArgumentException("its shards do not fit its points");
    }
    return IntStream.range(0, sizes.length)
        .mapToObj(shard -> from(file, sizes.length == 1 ? "" : "." + shard, sizes[shard]))
        .toList();
  }

  private static GraphLayout from(IndexFile file, String suffix, int size) {
    int[] edges = file.arrays().getOrDefault(EDGES + suffix, new int[0]);
    int[] entries = file.arrays().getOrDefault(ENTRIES + suffix, new int[0]);
    int[] copies = file.arrays().getOrDefault(COPIES + suffix, new int[0]);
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

  /** Returns the number of points. */
  public int size() {
    return edges.length / degree;
  }

  /** Returns a point's entry in {@link #nextCopies}, which may be empty. */
  public int nextCopy(int id) {
    return hasCopies() ? nextCopies[id] : NONE;
  }
}
