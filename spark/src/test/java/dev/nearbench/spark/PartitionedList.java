package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.InputBatch;
import dev.nearbench.spark.internal.blocks.InputBatch.InputRow;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import dev.nearbench.spark.internal.blocks.Precision;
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

/**
 * A partitioned collection in one JVM. Items are serialized, and messages arrive in random order,
 * as on a cluster.
 */
record PartitionedList<T>(Backend backend, List<List<T>> parts) implements Partitioned<T> {
  /** Returns points as input in three parts, with ids that are not their rows. */
  static Input input(Backend backend, Points points, Metric metric) {
    double[] all = points.toDoubleArray();
    int dim = points.dim();
    return input(
        backend,
        metric,
        SourcePoints.isFloat64(points) ? Precision.FLOAT64 : Precision.FLOAT32,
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

  static Input input(Backend backend, Metric metric, Precision precision, List<Given> rows) {
    List<List<InputBatch>> parts =
        IntStream.range(0, 3)
            .mapToObj(part -> rows.subList(rows.size() * part / 3, rows.size() * (part + 1) / 3))
            .map(
                some ->
                    InputBatch.read(some.iterator(), BlockMetric.of(metric), precision).toList())
            .toList();
    return new Input(
        "data", BlockMetric.of(metric), precision, new PartitionedList<>(backend, parts));
  }

  /** Keeps the order of the rows, but starts below 0 and passes 32 bits. */
  static long idOf(int row) {
    return (row - 5L) * 3_000_000_000L;
  }

  static int rowOf(long id) {
    return (int) (id / 3_000_000_000L + 5);
  }

  @Override
  public Partitioned<Integer> range(int count) {
    return new PartitionedList<>(backend, IntStream.range(0, count).mapToObj(List::of).toList());
  }

  @Override
  public <R> Partitioned<R> flatMapOnBackend(TaskFunction<T, R> work) {
    TaskFunction<T, R> sent = copy(work);
    return tasks(
        (resources, part) -> parts.get(part).stream().flatMap(item -> sent.apply(resources, item)));
  }

  @Override
  public <U, R> Partitioned<R> zip(Partitioned<U> other, ZipFunction<T, U, R> function) {
    ZipFunction<T, U, R> sent = copy(function);
    return tasks(
        (resources, part) ->
            sent.apply(
                resources,
                parts.get(part).get(0),
                ((PartitionedList<U>) other).parts.get(part).stream()));
  }

  @Override
  public <L, R> Partitioned<R> receive(
      Partitioned<BlockMessage<L>> messages, ZipFunction<T, BlockMessage<L>, R> function) {
    List<BlockMessage<L>> all = new ArrayList<>(copy(messages.collect()));
    Collections.shuffle(all, new Random(all.size()));
    Map<Integer, List<BlockMessage<L>>> sorted =
        all.stream().collect(Collectors.groupingBy(BlockMessage::to));
    return zip(
        new PartitionedList<>(
            backend,
            IntStream.range(0, parts.size())
                .mapToObj(part -> sorted.getOrDefault(part, List.of()))
                .toList()),
        function);
  }

  @Override
  public Partitioned<T> persist() {
    return new PartitionedList<>(backend, copy(parts));
  }

  @Override
  public void unpersist() {
    // The garbage collector frees the lists.
  }

  @Override
  public List<T> collect() {
    return parts.stream().flatMap(List::stream).toList();
  }

  @Override
  public T fold(T identity, Combiner<T> merge) {
    return collect().stream().reduce(identity, copy(merge)::apply);
  }

  private <R> Partitioned<R> tasks(BiFunction<TaskResources, Integer, Stream<R>> task) {
    List<List<R>> results = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      LocalResources local = new LocalResources(backend, new ArrayList<>());
      results.add(task.apply(local, part).toList());
      local.open.forEach(resource -> assertThatCode(resource::close).doesNotThrowAnyException());
    }
    return new PartitionedList<>(backend, results);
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

  private record LocalResources(Backend backend, List<AutoCloseable> open)
      implements TaskResources {
    @Override
    public <C extends AutoCloseable> C untilTaskEnds(C resource) {
      open.add(resource);
      return resource;
    }
  }
}
