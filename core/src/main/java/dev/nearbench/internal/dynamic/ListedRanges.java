package dev.nearbench.internal.dynamic;

import dev.nearbench.Ranges;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.keys.HostKeys;
import java.util.Objects;

/** The entries of all ranges, one range after another. */
public final class ListedRanges implements Ranges {
  private final int[] starts;
  private final HostKeys entries;

  /** Takes where each range starts among the entries. */
  public ListedRanges(int[] starts, HostKeys entries) {
    this.starts = starts;
    this.entries = entries;
  }

  /** Returns the number of entries in a report, if one array can hold them. */
  public static int checkedTotal(long total) {
    if (total > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "the ranges hold "
              + total
              + " entries, but one report takes "
              + Checks.MAX_ARRAY
              + "; ask for fewer at a time");
    }
    return (int) total;
  }

  @Override
  public int queries() {
    return starts.length;
  }

  @Override
  public int count(int query) {
    return (query + 1 < starts.length ? starts[query + 1] : entries.size()) - starts[query];
  }

  @Override
  public long key(int query, int entry) {
    return entries.bits(row(query, entry));
  }

  @Override
  public int value(int query, int entry) {
    return entries.value(row(query, entry));
  }

  private int row(int query, int entry) {
    return starts[query] + Objects.checkIndex(entry, count(query));
  }
}
