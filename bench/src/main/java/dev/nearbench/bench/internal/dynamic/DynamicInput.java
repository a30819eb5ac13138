package dev.nearbench.bench.internal.dynamic;

import static java.util.Objects.requireNonNull;

import dev.nearbench.KeyType;
import dev.nearbench.bench.internal.workload.KeyProblems;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The entries and queries of a dynamic problem. An entry's value tells its row. */
final class DynamicInput {
  /** Every entry, in order of insertion. */
  final HostKeys entries;

  final HostKeys initial;
  final List<HostKeys> batches = new ArrayList<>();

  /** The last key of each batch, since the queries aim only at the initial entries. */
  final HostKeys probes;

  /** The keys of item queries, or the low ends of ranges. */
  final HostKeys lows;

  /** For item queries, the same as {@link #lows}. */
  final HostKeys highs;

  DynamicInput(Cell cell, long seed) {
    Problem problem = cell.problem();
    KeyType type = DynamicFamily.KEYS.in(cell.params(), KeyType.class);
    entries = KeyProblems.shape(problem).keys(type, (int) entries(problem), true, seed);
    initial = slice(0, problem.n());
    int batch = DynamicFamily.BATCH.countIn(cell.params());
    for (int first = problem.n(); first < entries.size(); first += batch) {
      batches.add(slice(first, batch));
    }
    probes = HostKeys.allocate(type, batches.size(), false);
    for (int i = 0; i < probes.size(); i++) {
      probes.setBits(i, batches.get(i).bits(batch - 1));
    }
    // A uniform draw seldom hits, and a miss reads no value, so half the queries are made to hit.
    lows = KeyShape.UNIFORM.keys(type, problem.queries(), false, ~seed);
    IntStream.range(0, lows.size())
        .parallel()
        .forEach(
            query -> {
              long random = Seeds.bits(seed, 3, query);
              if (random < 0) {
                lows.setBits(query, entries.bits(Math.floorMod(random, problem.n())));
              }
            });
    String width = problem.params().get(DynamicFamily.WIDTH.name());
    highs = width == null ? lows : highEnds(Integer.parseInt(width));
  }

  static long entries(Problem problem) {
    return problem.n()
        + Long.parseLong(requireNonNull(problem.params().get(DynamicFamily.BATCH.name())))
            * Long.parseLong(requireNonNull(problem.params().get(DynamicFamily.BATCHES.name())));
  }

  private HostKeys slice(int first, int count) {
    HostKeys slice = HostKeys.allocate(entries.type(), count, true);
    entries.copyTo(first, slice, 0, count);
    return slice;
  }

  private HostKeys highEnds(int width) {
    long largest = entries.type() == KeyType.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    long reach = (long) (2.0 * largest * width / entries.size());
    HostKeys ends = HostKeys.allocate(entries.type(), lows.size(), false);
    for (int query = 0; query < ends.size(); query++) {
      ends.setBits(query, lows.bits(query) > largest - reach ? largest : lows.bits(query) + reach);
    }
    return ends;
  }
}
