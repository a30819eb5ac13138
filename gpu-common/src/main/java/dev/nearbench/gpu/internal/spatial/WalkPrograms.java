package dev.nearbench.gpu.internal.spatial;

import java.util.List;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.Score;
import dev.nearbench.internal.shifted.Shifts;
import java.util.stream.Stream;
import static dev.nearbench.internal.Sizes.ceilDiv;
import static dev.nearbench.internal.Sizes.roundUp;
/** The kernels that walk one kind of index, with their tuning. */
public record WalkPrograms(Kind kind, RowLayout layout) {
  /** The rows of a leaf of the tuned k-d tree. */
  public static final int LEAF = Integer.getInteger("t.leaf", 8);

  private static final int MOST_IN_REGISTERS = Integer.getInteger("t.regs", 16);

  /** A warp's heaps of this many keys fill 32 KB of local memory. */
  private static final int MOST_IN_HEAP = 121;

  private static final int ARITY = Integer.getInteger("t.arity", 4);
  private static final String SHARED = "spatial/nearest_shared.cl";

  /** An index, the rows that a thread tests at once, and the defines of its walk. */
  public enum Kind {
    BUCKETS(LEAF, "WALK_BUCKETS", "LEAF " + LEAF),
    MEDIANS(1, "WALK_MEDIANS"),
    R_TREE(Integer.getInteger("t.chunk", 16), "WALK_RTREE"),
    R_TREE_OF_BOXES(1, "WALK_RTREE", "BOXES"),
    SHIFTED(Integer.getInteger("t.chunk", 16), "WALK_SHIFTED", "MOST_ROUNDS " + Shifts.MOST_ROUNDS);

    private final int chunk;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is.
    private final List<String> defines;

    Kind(int chunk, String... defines) {
      this.chunk = chunk;
      this.defines = List.of(defines);
    }
  }

  /** Returns the groups that a program takes for some queries. */
  static int groups(Program program, int queries) {
    return program.file().equals(SHARED) ? queries : ceilDiv(queries, program.threads());
  }

  public Program nearest(Score score, int k) {
    if (k > MOST_IN_HEAP) {
      return of(SHARED, Program.SMALL_GROUP, score);
    }
    String chunk = "CHUNK " + kind.chunk;
    if (k > MOST_IN_REGISTERS) {
      int slots = 1 + roundUp(k - 1, k <= 64 ? 4 : 24);
      return of("spatial/nearest.cl", 32, score, chunk, "SLOTS " + slots, "HEAP", "ARITY " + ARITY);
    }
    return of("spatial/nearest.cl", Program.SMALL_GROUP, score, chunk, "SLOTS " + (k == 1 ? 1 : roundUp(k, 4)))
        .withResidentGroups(Integer.getInteger("t.groups", 1));
  }

  public Program range(Score score, boolean windows) {
    return of("spatial/range.cl", Program.SMALL_GROUP, score, windows ? "WINDOWS" : "BALLS");
  }

  private Program of(String file, int threads, Score score, String... more) {
    return Program.of(
        file,
        threads,
        Stream.of(kind.defines, List.of(layout.define(), score.define()), List.of(more))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }
}
