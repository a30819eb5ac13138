package dev.nearbench.gpu.internal.spatial;

import static dev.nearbench.internal.Sizes.roundUp;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.shifted.Shifts;
import java.util.List;
import java.util.stream.Stream;

/** The kernels that walk one kind of index, with their tuning. */
public record WalkPrograms(Kind kind, RowLayout layout) {
  /** The rows of a leaf of the tuned k-d tree. */
  public static final int LEAF = 16;

  private static final int MAX_IN_REGISTERS = 16;

  /** A warp's heaps of this many keys fill 32 KB of local memory. */
  static final int MAX_PER_THREAD_K = 121;

  /** Lower, since a packet also keeps its stack and queues in local memory. */
  static final int MAX_PACKET_K = 101;

  /** The rows that a packet tests between checks of its queues. */
  static final int STEP = 8;

  /** An index, the rows that a thread tests at once, and the header and defines of its walk. */
  public enum Kind {
    BUCKETS(16, "kdtree/bucket_walk.h", "LEAF " + LEAF),
    MEDIANS(1, "kdtree/median_walk.h"),
    R_TREE(8, "rtree/walk.h", "EXTENSION_JOIN"),
    R_TREE_OF_BOXES(1, "rtree/walk.h", "BOXES"),
    SHIFTED(8, "shifted/walk.h", "MAX_ROUNDS " + Shifts.MAX_ROUNDS);

    private final int chunk;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is.
    private final List<String> defines;

    Kind(int chunk, String header, String... defines) {
      this.chunk = chunk;
      this.defines =
          Stream.concat(Stream.of("WALK_HEADER \"" + header + "\""), Stream.of(defines)).toList();
    }
  }

  /** Returns kNN with a thread for each query. */
  public Program single(Score score, int k) {
    Program program =
        withCandidateList(
            k,
            "spatial/nearest.cl",
            k > MAX_IN_REGISTERS ? Program.WARP : Program.SMALL_GROUP,
            score,
            "CHUNK " + kind.chunk);
    return kind == Kind.BUCKETS && isLight(k) ? program.withResidentGroups(24) : program;
  }

  /** Returns kNN with a warp for 32 queries. */
  public Program packets(Score score, int k) {
    Program program =
        withCandidateList(k, "spatial/nearest_packets.cl", Program.WARP, score, "STEP " + STEP);
    return isLight(k) ? program.withResidentGroups(24) : program;
  }

  /** Returns kNN with a group for each query. */
  public Program shared(Score score) {
    return of("spatial/nearest_shared.cl", Program.SMALL_GROUP, score);
  }

  public Program range(Score score, boolean windows) {
    return of("spatial/range.cl", Program.SMALL_GROUP, score, windows ? "WINDOWS" : "BALLS");
  }

  /** Says whether a search can spare registers for more groups. */
  private boolean isLight(int k) {
    return k <= 8 && layout.padded() <= 3;
  }

  /** Adds the defines of {@code spatial/best.h}. */
  private Program withCandidateList(int k, String file, int threads, Score score, String... more) {
    Program program = of(file, threads, score, more);
    return k > MAX_IN_REGISTERS
        ? program.with("HEAP", "SLOTS " + (1 + roundUp(k - 1, k <= 61 ? 4 : 20)))
        : program.with("SLOTS " + (k == 1 ? 1 : roundUp(k, 4)));
  }

  private Program of(String file, int threads, Score score, String... more) {
    return new Program(file, threads, 1, 0, kind.defines)
        .with(layout.define(), score.define())
        .with(more);
  }
}
