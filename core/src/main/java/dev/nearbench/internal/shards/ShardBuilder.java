package dev.nearbench.internal.shards;

import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Makes one kind of engine for any range of an index's rows.
 *
 * @param <E> the engine, whose ids count from the start of its range
 * @param lean builds an engine that takes less of the device, by keeping the immutable rows that it
 *     is given on the host
 * @param rows returns the points of an engine
 */
public record ShardBuilder<E>(
    Step<E> full, Optional<Step<E>> lean, Function<E, RowSource> rows, Consumer<E> release) {
  /** Builds on a device of the group, for rows that begin at the id {@code first}. */
  @FunctionalInterface
  public interface Step<E> {
    E build(int device, RowSource rows, int first);
  }

  /** Returns a builder of engines that any kNN view of theirs reads and releases. */
  public static <E> ShardBuilder<E> of(Step<E> full, Function<E, KnnEngine> view) {
    return new ShardBuilder<>(
        full,
        Optional.empty(),
        engine -> view.apply(engine).rows(),
        engine -> view.apply(engine).release());
  }

  public ShardBuilder<E> withLean(Step<E> step) {
    return new ShardBuilder<>(full, Optional.of(step), rows, release);
  }
}
