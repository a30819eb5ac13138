package dev.nearbench.internal.shards;

import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The caller's rows during a build, and a lasting form of them once any shard needs that. */
final class IndexRows {
  private final int dim;
  private volatile @Nullable RowSource given;
  private @Nullable RowSource retained;

  IndexRows(RowSource given) {
    this.given = given;
    dim = given.dim();
  }

  int dim() {
    return dim;
  }

  RowSource given() {
    return Objects.requireNonNull(given);
  }

  /** Returns rows on the host that outlast the build. */
  synchronized RowSource retain() {
    if (retained == null) {
      retained = given().isOnHost() ? JoinedRows.immutable(given()) : JoinedRows.copyOf(given());
    }
    return retained;
  }

  synchronized Optional<RowSource> retained() {
    return Optional.ofNullable(retained);
  }

  /** Lets go of the caller's rows. */
  void endBuild() {
    given = null;
  }
}
