package dev.nearbench;

import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.file.IndexFile;
import java.io.IOException;
import java.nio.file.Path;

/** Opens indexes that {@link KnnIndex#save} or {@code nearbench knn --save-index} wrote. */
public final class Indexes {
  private Indexes() {}

  /**
   * Opens an index on any backend. With the same search parameters it gives the same answers as the
   * saved index, and it implements the same interface, such as {@link SpatialIndex} or {@link
   * PermutationIndex}.
   *
   * @throws IllegalArgumentException if the file is no index, is damaged, or is from a later
   *     release
   */
  public static KnnIndex open(Backend backend, Path file) throws IOException {
    return IndexCatalog.open(backend, file, IndexFile.read(file));
  }
}
