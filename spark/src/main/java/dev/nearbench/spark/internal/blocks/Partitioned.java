package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Backend;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A distributed collection: the subset of an RDD that the block algorithms use, so that they can be
 * tested without Spark. Transformations are lazy and may be run again, so their functions must be
 * pure and must not modify their arguments.
 */
public interface Partitioned<T> {
  /** Maps one item to any number of results. */
  interface FlatMapFunction<T, R> extends Serializable {
    Stream<R> apply(T item);
  }

  /** Maps one item to any number of results, using the task's backend. */
  interface TaskFunction<T, R> extends Serializable {
    Stream<R> apply(TaskResources resources, T item);
  }

  /** Combines a partition's single item with the items sent to that partition, in any order. */
  interface ZipFunction<T, U, R> extends Serializable {
    Stream<R> apply(TaskResources resources, T own, Stream<U> others);
  }

  /** Combines two items. It must be associative and commutative. */
  interface Combiner<T> extends Serializable {
    T apply(T one, T other);
  }

  /** Returns a new collection on the same cluster, in which partition i holds the number i. */
  Partitioned<Integer> range(int parts);

  <R> Partitioned<R> flatMapOnBackend(TaskFunction<T, R> work);

  default <R> Partitioned<R> flatMap(FlatMapFunction<T, R> step) {
    return flatMapOnBackend((resources, item) -> step.apply(item));
  }

  /** Combines each partition's single item with the same partition of another collection. */
  <U, R> Partitioned<R> zip(Partitioned<U> other, ZipFunction<T, U, R> function);

  /** Shuffles each message to the partition that it names, and zips them with this collection. */
  <L, R> Partitioned<R> receive(
      Partitioned<BlockMessage<L>> messages, ZipFunction<T, BlockMessage<L>, R> function);

  /** Returns the same items, stored once they have been computed. */
  Partitioned<T> persist();

  /** Frees what {@link #persist} stored. */
  void unpersist();

  /** Returns every item, in partition order. */
  List<T> collect();

  T fold(T identity, Combiner<T> merge);

  /** What a running task may use: its backend, and clean-up when it ends. */
  interface TaskResources {
    Backend backend();

    /** Closes something when the task ends, since the streams that use it are read later. */
    <C extends AutoCloseable> C untilTaskEnds(C resource);
  }
}
