package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The kNN kernels with their tuning, for a device that allows groups of {@code groupLimit}. */
public record KnnPrograms(int groupLimit) {
  /** The widest register tile. Every tile's width divides it. */
  public static final int MAX_TILE = 128;

  /** The threads that share a query in {@code rerank}. Most passes leave it fewer candidates. */
  static final int RERANK_THREADS = 32;

  /** The rows that one group packs. */
  static final int PACK_ROWS = Program.SMALL_GROUP / 8;

  /**
   * The most coordinates that the narrow filter takes, and the queries and points of its groups.
   */
  static final int NARROW_DIM = 4;

  static final int NARROW_QUERIES = 128;
  static final int NARROW_POINTS = 8 * Program.SMALL_GROUP;

  static final Program FRAME = Program.of("knn/frame.cl", Program.SMALL_GROUP);

  static final Program MATCHES = Program.of("knn/matches.cl", Program.SMALL_GROUP);

  /** Returns one of these programs, in the largest groups that the device can run it in. */
  public static Program fit(Gpu gpu, Function<KnnPrograms, Program> choice) {
    return gpu.fit(limit -> choice.apply(new KnnPrograms(limit)));
  }

  /** Returns every specialisation, for checking that they compile. */
  public List<Program> all() {
    List<Program> all = new ArrayList<>(List.of(FRAME, MATCHES, productFilter()));
    for (Score score : Score.values()) {
      all.addAll(
          List.of(
              distanceMatrix(score),
              tileFilter(score),
              narrowFilter(score, NARROW_DIM),
              rerank(score),
              limits(score)));
      if (score.isDistance()) {
        all.add(tileRadius(score));
      }
    }
    all.addAll(List.of(pack(false, Score.L2), pack(false, Score.INNER_PRODUCT)));
    return all;
  }

  /** Returns the queries, and the points, that one group of a register tile covers. */
  public static int tile(Program tiled) {
    return 8 * (int) Math.sqrt(tiled.threads());
  }

  static int tiles(Program tiled, int queries, int points) {
    return Math.multiplyExact(
        Sizes.ceilDiv(queries, tile(tiled)), Sizes.ceilDiv(points, tile(tiled)));
  }

  Program distanceMatrix(Score score) {
    return tiled("knn/distance_matrix.cl", score);
  }

  Program tileFilter(Score score) {
    return tiled("knn/tile_filter.cl", score);
  }

  static Program narrowFilter(Score score, int dim) {
    return Program.of(
        "knn/narrow_filter.cl",
        Program.SMALL_GROUP,
        score.define(),
        "DIM " + Sizes.roundUp(dim, 2),
        "QUERIES_PER_GROUP " + NARROW_QUERIES,
        "POINTS_PER_THREAD " + NARROW_POINTS / Program.SMALL_GROUP);
  }

  Program tileRadius(Score score) {
    return tiled("knn/tile_radius.cl", score);
  }

  public static Program rerank(Score score) {
    return Program.of("knn/rerank.cl", RERANK_THREADS, score.define());
  }

  public static Program pack(boolean half, Score score) {
    return Program.of("knn/pack.cl", Program.SMALL_GROUP, half ? "HALF" : "SINGLE", score.define());
  }

  /** Only the product filter's threshold depends on the score, so all distances share a program. */
  static Program limits(Score score) {
    return Program.of(
        "knn/limits.cl", Program.SMALL_GROUP, (score.isDistance() ? Score.L2 : score).define());
  }

  /** Returns the filter by a float32 product of packed operands. */
  Program productFilter() {
    return Program.of(
            "knn/tile_filter.cl", side() * side(), "SIDE " + side(), "SCORE_PACKED_PRODUCT")
        .withResidentGroups(2);
  }

  /** Returns a program that includes {@code knn/tile.h}. */
  public Program tiled(String file, Score score, String... more) {

    // Lp keeps two numbers a pair, which needs all the registers a thread can have.
    return Program.of(file, side() * side(), "SIDE " + side(), score.define())
        .with(more)
        .withResidentGroups(score == Score.LP ? 1 : 2);
  }

  private int side() {
    return groupLimit >= 256 ? 16 : 8;
  }
}
