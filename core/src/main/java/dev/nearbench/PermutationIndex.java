package dev.nearbench;

import java.io.IOException;
import java.nio.file.Path;

/**
 * An approximate index for any dimension. A search takes as candidates the objects whose nearest
 * pivots agree best with the query's, and returns the nearest of those by their true distances.
 */
public interface PermutationIndex extends KnnIndex {
  /**
   * Does as {@link Indexes#open}, for a file that must hold a permutation index.
   *
   * @throws IllegalArgumentException if the file holds another index or none, is damaged, or is
   *     from a later release
   */
  static PermutationIndex open(Backend backend, Path file) throws IOException {
    KnnIndex index = Indexes.open(backend, file);
    if (index instanceof PermutationIndex permutation) {
      return permutation;
    }
    index.close();
    throw new IllegalArgumentException(file + " holds another kind of index; use Indexes.open");
  }

  /**
   * Returns how many objects a search for k compares: unless set, 20 k or 1% of n, whichever is
   * more.
   */
  int candidates(int k);

  /**
   * Returns a view of this index whose searches compare so many objects, or k if that is more. With
   * n they are exact. Closing either closes both.
   */
  PermutationIndex withCandidates(int count);

  /** Returns the pivots and prefixes. */
  Permutations permutations();
}
