package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Items in numbered parts, each of which may lie on another machine. Steps run only when a result
 * is asked for, and may run again, so they depend on nothing but their arguments and change none.
 */
public interface Spread<T> {
  /** Turns one item into any number. */
  interface Step<T, R> extends Serializable {
    Stream<R> apply(T item);
  }

  /** Turns one item into any number, with a backend. */
  interface Work<T, R> extends Serializable {
    Stream<R> apply(Workplace place, T item);
  }

  /** Works on the only item of a part, and on what came to that part, in any order. */
  interface Meeting<T, U, R> extends Serializable {
    Stream<R> apply(Workplace place, T own, Stream<U> others);
  }

  /** Joins two items, whatever their order. */
  interface Merge<T> extends Serializable {
    T apply(T one, T other);
  }

  /** Returns new parts on the same machines, each of which holds its number. */
  Spread<Integer> numbers(int parts);

  <R> Spread<R> compute(Work<T, R> work);

  default <R> Spread<R> flatMap(Step<T, R> step) {
    return compute((place, item) -> step.apply(item));
  }

  /** Meets the items of the same part of another spread. */
  <U, R> Spread<R> beside(Spread<U> other, Meeting<T, U, R> meeting);

  /** Delivers parcels to the parts that they name, and meets them there. */
  <L, R> Spread<R> receive(Spread<Parcel<L>> mail, Meeting<T, Parcel<L>, R> meeting);

  /** Returns the same items, stored once they have been computed. */
  Spread<T> kept();

  /** Frees what {@link #kept} stored. */
  void release();

  /** Returns every item, in the order of the parts. */
  List<T> collect();

  T fold(T nothing, Merge<T> merge);
}
