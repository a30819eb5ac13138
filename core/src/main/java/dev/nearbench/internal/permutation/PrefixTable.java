package dev.nearbench.internal.permutation;

import dev.nearbench.Metric;
import dev.nearbench.Permutations;
import dev.nearbench.internal.file.IndexFile;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Permutations}. The arrays given to it must not change. */
public final class PrefixTable implements Permutations {
  private final Metric metric;
  private final int[] pivots;
  private final int prefix;
  private final int[] entries;

  public PrefixTable(Metric metric, int[] pivots, int prefix, int[] entries) {
    this.metric = metric;
    this.pivots = pivots;
    this.prefix = prefix;
    this.entries = entries;
  }

  public static PrefixTable from(Permutations permutations) {
    if (permutations instanceof PrefixTable table) {
      return table;
    }
    throw new IllegalArgumentException("the permutations must come from Hybrid or from an index");
  }

  /**
   * Returns the table that a saved index holds.
   *
   * @throws IllegalArgumentException if it would lead a search out of bounds
   */
  static PrefixTable from(IndexFile file) {
    int size = file.rows().count();
    int[] pivots = file.arrays().getOrDefault(IndexFile.PIVOTS, new int[0]);
    int[] entries = file.arrays().getOrDefault(IndexFile.PREFIXES, new int[0]);
    PrefixTable table = new PrefixTable(file.metric(), pivots, entries.length / size, entries);
    if (entries.length == 0
        || entries.length % size != 0
        || pivots.length > size
        || !table.isValid()) {
      throw new IllegalArgumentException("its prefixes do not fit its pivots; rebuild it");
    }
    return table;
  }

  /** Returns the table as that of the user's metric, where an engine ranked prepared rows in L2. */
  public PrefixTable withMetric(Metric users) {
    return new PrefixTable(users, pivots, prefix, entries);
  }

  /** Returns the sections of an index file. */
  Map<String, int[]> toArrays() {
    return Map.of(IndexFile.PIVOTS, pivots, IndexFile.PREFIXES, entries);
  }

  /** Returns the prefixes one after another, for reading only. */
  public int[] entries() {
    return entries;
  }

  @Override
  public int size() {
    return entries.length / prefix;
  }

  @Override
  public Metric metric() {
    return metric;
  }

  @Override
  public int[] pivots() {
    return pivots.clone();
  }

  @Override
  public int prefixLength() {
    return prefix;
  }

  @Override
  public int[] prefix(int id) {
    return Arrays.copyOfRange(entries, Objects.checkIndex(id, size()) * prefix, (id + 1) * prefix);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PrefixTable that
        && metric.equals(that.metric)
        && prefix == that.prefix
        && Arrays.equals(pivots, that.pivots)
        && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Objects.hash(metric, prefix, Arrays.hashCode(pivots), entries.length);
  }

  /** Returns whether a search can trust it: ids in range, and no pivot twice in a prefix. */
  private boolean isValid() {
    int[] lastListedBy = new int[pivots.length];
    for (int at = 0; at < entries.length; at++) {
      int lister = at / prefix + 1;
      if (entries[at] < 0 || entries[at] >= pivots.length || lastListedBy[entries[at]] == lister) {
        return false;
      }
      lastListedBy[entries[at]] = lister;
    }
    return Arrays.stream(pivots).allMatch(id -> id >= 0 && id < size());
  }
}
