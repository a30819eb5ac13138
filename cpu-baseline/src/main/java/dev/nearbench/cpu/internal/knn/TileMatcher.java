package dev.nearbench.cpu.internal.knn;

import dev.nearbench.cpu.internal.range.CpuRangeEngine;
import dev.nearbench.cpu.internal.range.ScoredIdList;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.range.Regions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code brute-force-radius}: scores every pair exactly, and keeps those within the radius. */
public final class TileMatcher implements CpuRangeEngine.Matcher {
  private final Tiles tiles = Tiles.best();
  private final TileScorer data;
  private final int dim;

  @FunctionalInterface
  private interface MatchSink {
    void found(int query, long key);
  }

  public TileMatcher(Workers workers, float[] rows, int dim) {
    data = new TileScorer(workers, rows, dim);
    this.dim = dim;
  }

  @Override
  public float[] data() {
    return data.toRows();
  }

  @Override
  public int[] order(float[] queries, int width) {
    return IntStream.range(0, queries.length / width).toArray();
  }

  @Override
  public int[] count(float[] queries, int[] block, Regions regions) {
    int[] counts = new int[block.length];
    scan(queries, block, regions, (query, key) -> counts[query]++);
    return counts;
  }

  @Override
  public int[] list(float[] queries, int[] block, Regions regions, ScoredIdList found) {
    List<ScoredIdList> lists = Stream.generate(ScoredIdList::new).limit(block.length).toList();
    scan(queries, block, regions, (query, key) -> lists.get(query).add(key));
    for (ScoredIdList list : lists) {
      list.sortFrom(0);
      found.addAll(list);
    }
    return lists.stream().mapToInt(ScoredIdList::size).toArray();
  }

  private void scan(float[] queries, int[] block, Regions regions, MatchSink match) {
    float outside = regions.threshold();
    data.scan(
        regions.metric(),
        TileScorer.gather(queries, dim, block),
        0,
        block.length,
        (query, point, scores, from, end) -> {
          for (int at = tiles.nextBelow(scores, from, end, outside);
              at < end;
              at = tiles.nextBelow(scores, at + 1, end, outside)) {
            match.found(query, ScoredId.of(scores[at], point + at - from));
          }
        });
  }
}
