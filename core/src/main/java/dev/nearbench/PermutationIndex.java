package dev.nearbench;

import dev.nearbench.internal.permutation.IndexFile;
import java.io.IOException;
import java.nio.file.Path;

/**
 * An approximate index for any dimension. A search takes as candidates the objects whose nearest
 * pivots agree best with the query's, and returns the nearest of those by their true distances.
 */
public interface PermutationIndex extends KnnIndex {
  /**
   * Opens an index that any backend saved.
   *
   * @throws IllegalArgumentException if the file is no index, is damaged, is from a later release,
   *     or was saved by the command line with an origin subtracted
   */
  static PermutationIndex open(Backend backend, Path file) throws IOException {
    IndexFile content = IndexFile.read(file);
    if (!content.origin().isEmpty()) {
      throw new IllegalArgumentException(
          file
              + " holds points less the origin "
              + content.origin()
              + ", which only 'nearbench knn' subtracts from queries; search it there");
    }
    return backend.permutation(content.data(), content.table());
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

  /** Writes the data and its prefixes to a file, which replaces any other only once it is whole. */
  void save(Path file) throws IOException;
}
