package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.spark.internal.blocks.Batch;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.InputRow;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Space;
import dev.nearbench.spark.internal.blocks.Spread;
import dev.nearbench.spark.internal.blocks.Workplace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A spread in one JVM. Items travel as bytes, and mail arrives shuffled, as on a cluster. */
record ListSpread<T>(Backend backend, List<List<T>> parts) implements Spread<T> {
  /** Returns points as input in three parts, with ids that are not their rows. */
  static Input input(Backend backend, Points points, Metric metric) {
    float[] all = points.toArray();
    int dim = points.dim();
    return input(
        backend,
        metric,
        IntStream.range(0, points.size())
            .mapToObj(
                row ->
                    new Given(
                        idOf(row),
                        IntStream.range(0, dim)
                            .mapToDouble(axis -> all[row * dim + axis])
                            .toArray()))
            .toList());
  }

  static Input input(Backend backend, Metric metric, List<Given> rows) {
    List<List<Batch>> parts =
        IntStream.range(0, 3)
            .mapToObj(part -> rows.subList(rows.size() * part / 3, rows.size() * (part + 1) / 3))
            .map(some -> Batch.read(some.iterator(), Space.of(metric)).toList())
            .toList();
    return new Input("data", Space.of(metric), new ListSpread<>(backend, parts));
  }

  /** Keeps the order of the rows, but starts below 0 and passes 32 bits. */
  static long idOf(int row) {
    return (row - 5L) * 3_000_000_000L;
  }

  static int rowOf(long id) {
    return (int) (id / 3_000_000_000L + 5);
  }

  @Override
  public Spread<Integer> numbers(int count) {
    return new ListSpread<>(backend, IntStream.range(0, count).mapToObj(List::of).toList());
  }

  @Override
  public <R> Spread<R> compute(Work<T, R> work) {
    Work<T, R> sent = copy(work);
    return tasks(
        (place, part) -> parts.get(part).stream().flatMap(item -> sent.apply(place, item)));
  }

  @Override
  public <U, R> Spread<R> beside(Spread<U> other, Meeting<T, U, R> meeting) {
    Meeting<T, U, R> sent = copy(meeting);
    return tasks(
        (place, part) ->
            sent.apply(
                place, parts.get(part).get(0), ((ListSpread<U>) other).parts.get(part).stream()));
  }

  @Override
  public <L, R> Spread<R> receive(Spread<Parcel<L>> mail, Meeting<T, Parcel<L>, R> meeting) {
    List<Parcel<L>> all = new ArrayList<>(copy(mail.collect()));
    Collections.shuffle(all, new Random(all.size()));
    Map<Integer, List<Parcel<L>>> sorted = all.stream().collect(Collectors.groupingBy(Parcel::to));
    return beside(
        new ListSpread<>(
            backend,
            IntStream.range(0, parts.size())
                .mapToObj(part -> sorted.getOrDefault(part, List.of()))
                .toList()),
        meeting);
  }

  @Override
  public Spread<T> kept() {
    return new ListSpread<>(backend, copy(parts));
  }

  @Override
  public void release() {
    // The garbage collector frees the lists.
  }

  @Override
  public List<T> collect() {
    return parts.stream().flatMap(List::stream).toList();
  }

  @Override
  public T fold(T nothing, Merge<T> merge) {
    return collect().stream().reduce(nothing, copy(merge)::apply);
  }

  private <R> Spread<R> tasks(BiFunction<Workplace, Integer, Stream<R>> task) {
    List<List<R>> results = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      Desk desk = new Desk(backend, new ArrayList<>());
      results.add(task.apply(desk, part).toList());
      desk.open.forEach(resource -> assertThatCode(resource::close).doesNotThrowAnyException());
    }
    return new ListSpread<>(backend, results);
  }

  @SuppressWarnings("unchecked")
  private static <V> V copy(V value) {
    return (V) org.apache.commons.lang3.SerializationUtils.clone((Serializable) value);
  }

  record Given(long id, double... vector) implements InputRow {
    @Override
    public boolean hasId() {
      return true;
    }

    @Override
    public int dim() {
      return vector.length;
    }

    @Override
    public double at(int axis) {
      return vector[axis];
    }
  }

  private record Desk(Backend backend, List<AutoCloseable> open) implements Workplace {
    @Override
    public <C extends AutoCloseable> C untilTaskEnds(C resource) {
      open.add(resource);
      return resource;
    }
  }
}
