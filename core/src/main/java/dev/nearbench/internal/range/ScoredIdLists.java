package dev.nearbench.internal.range;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import java.util.List;

/**
 * A list of ascending {@link ScoredId} keys for each of some queries, one list after another.
 *
 * @param offsets where each list starts, and then where the last ends
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ScoredIdLists(int[] offsets, LongPages keys) {
  /** Returns a number of matches, if one result can hold them. */
  public static int checkedTotal(long total) {
    if (total > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "the queries have at least "
              + total
              + " matches, but one result takes "
              + Checks.MAX_ARRAY
              + "; use a smaller radius or window, or fewer queries at a time");
    }
    return (int) total;
  }

  /** Returns the lists of all the parts, in order. */
  public static ScoredIdLists join(List<ScoredIdLists> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int[] offsets = new int[parts.stream().mapToInt(ScoredIdLists::queries).sum() + 1];
    long[] keys = new long[checkedTotal(parts.stream().mapToLong(part -> part.keys.size()).sum())];
    int query = 0;
    for (ScoredIdLists part : parts) {
      for (int i = 0; i < part.keys.size(); i++) {
        keys[offsets[query] + i] = part.keys.get(i);
      }
      for (int own = 0; own < part.queries(); own++, query++) {
        offsets[query + 1] = offsets[query] + part.count(own);
      }
    }
    return new ScoredIdLists(offsets, LongPages.of(keys));
  }

  public int queries() {
    return offsets.length - 1;
  }

  public int count(int query) {
    return offsets[query + 1] - offsets[query];
  }
}
