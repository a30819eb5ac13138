package dev.nearbench.cpu.internal.knn;

import dev.nearbench.cpu.internal.Workers;
import dev.nearbench.cpu.internal.range.KeyList;
import dev.nearbench.cpu.internal.range.Matcher;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.internal.range.Regions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code brute-force-radius}: the tiles' exact scores, held against the radius. */
public final class TileMatcher implements Matcher {
  private final Tiles tiles = Tiles.best();
  private final Panels data;

  @FunctionalInterface
  private interface Match {
    void found(int query, long key);
  }

  public TileMatcher(Workers workers, float[] rows, int dim) {
    data = Panels.of(workers, rows, dim, tiles.width());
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
  public int[] list(float[] queries, int[] block, Regions regions, KeyList found) {
    List<KeyList> lists = Stream.generate(KeyList::new).limit(block.length).toList();
    scan(queries, block, regions, (query, key) -> lists.get(query).add(key));
    for (KeyList list : lists) {
      list.sortFrom(0);
      found.addAll(list);
    }
    return lists.stream().mapToInt(KeyList::size).toArray();
  }

  private void scan(float[] queries, int[] block, Regions regions, Match match) {
    float[] rows = new float[block.length * data.dim];
    for (int i = 0; i < block.length; i++) {
      System.arraycopy(queries, block[i] * data.dim, rows, i * data.dim, data.dim);
    }
    Panels panels = Panels.of(rows, 0, block.length, data.dim, Tiles.ROWS);
    int run = data.cachedPoints();
    float[] scores = new float[Tiles.ROWS * run];
    float outside = regions.threshold();
    for (int first = 0, count; first < data.count; first += count) {
      count = Math.min(run, data.count - first);
      for (int query = 0; query < block.length; query += Tiles.ROWS) {
        for (int point = 0; point < count; point += data.width) {
          tiles.score(regions.metric(), panels, query, data, first + point, scores, point, run);
        }
        for (int row = 0; row < Math.min(Tiles.ROWS, block.length - query); row++) {
          int stop = row * run + count;
          for (int at = tiles.nextBelow(scores, row * run, stop, outside);
              at < stop;
              at = tiles.nextBelow(scores, at + 1, stop, outside)) {
            match.found(query + row, Keys.of(scores[at], first + at - row * run));
          }
        }
      }
    }
  }
}
