package dev.nearbench.internal.permutation;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import java.util.Optional;

/** What every backend does alike before it builds a permutation index. */
public interface PermutingBackend extends Backend {
  /** Builds the index, and its prefixes unless they are given. */
  PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given);

  PrefixWork prefixWork();

  @Override
  default PermutationIndex permutation(Points data, Metric metric, PermutationOptions options) {
    return permutation(data, PrefixPlan.of(data, metric, options), Optional.empty());
  }

  @Override
  default PermutationIndex permutation(Points data, Permutations permutations) {
    PrefixTable table = PrefixTable.from(permutations);
    return permutation(data, PrefixPlan.of(data, table), Optional.of(table));
  }
}
