package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.range.CpuRangeEngine;
import dev.nearbench.cpu.internal.range.ScoredIdList;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.range.Regions;

/** Radius and window queries by one walk for each. */
public record WalkMatcher(Workers workers, Walk.Index index) implements CpuRangeEngine.Matcher {
  @Override
  public float[] data() {
    return index.rows().toRowMajor();
  }

  @Override
  public int[] order(float[] queries, int width) {
    return Morton.order(workers, queries, index.rows().dim, width);
  }

  @Override
  public int[] count(float[] queries, int[] block, Regions regions) {
    Walk walk = walk(regions);
    int[] counts = new int[block.length];
    for (int i = 0; i < block.length; i++) {
      walk.query.load(queries, block[i]);
      counts[i] = walk.count(regions.limit());
    }
    return counts;
  }

  @Override
  public int[] list(float[] queries, int[] block, Regions regions, ScoredIdList found) {
    Walk walk = walk(regions);
    int[] counts = new int[block.length];
    for (int i = 0; i < block.length; i++) {
      int before = found.size();
      walk.query.load(queries, block[i]);
      walk.list(regions.limit(), found);
      found.sortFrom(before);
      counts[i] = found.size() - before;
    }
    return counts;
  }

  private Walk walk(Regions regions) {
    return index.walk(new QueryBox(regions.metric(), index.rows().dim, regions.windows()));
  }
}
