package dev.nearbench.spark.internal.rdd;

import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** A {@link Partitioned} collection that is backed by an RDD. */
public final class PartitionedRdd<T> implements Partitioned<T> {
  private final JavaRDD<T> items;
  private final ExecutorResources resources;
  private final @Nullable JavaRDD<byte[]> stored;

  PartitionedRdd(JavaRDD<T> items, ExecutorResources resources) {
    this(items, resources, null);
  }

  private PartitionedRdd(
      JavaRDD<T> items, ExecutorResources resources, @Nullable JavaRDD<byte[]> stored) {
    this.items = items;
    this.resources = resources;
    this.stored = stored;
  }

  public static <T> JavaRDD<T> rddOf(Partitioned<T> partitions) {
    return ((PartitionedRdd<T>) partitions).items;
  }

  @Override
  public Partitioned<Integer> range(int parts) {
    List<Integer> numbers = IntStream.range(0, parts).boxed().toList();
    return new PartitionedRdd<>(
        JavaSparkContext.fromSparkContext(items.context()).parallelize(numbers, parts), resources);
  }

  @Override
  public <R> Partitioned<R> flatMapOnBackend(TaskFunction<T, R> work) {
    TaskResources captured = resources;
    return new PartitionedRdd<>(
        items.flatMap(item -> work.apply(captured, item).iterator()), resources);
  }

  @Override
  public <U, R> Partitioned<R> zip(Partitioned<U> other, ZipFunction<T, U, R> function) {
    return zipRdd(rddOf(other), function);
  }

  @Override
  public <L, R> Partitioned<R> receive(
      Partitioned<BlockMessage<L>> messages, ZipFunction<T, BlockMessage<L>, R> function) {
    ClassTag<Integer> number = ClassTag.apply(Integer.class);
    ClassTag<byte[]> bytes = ClassTag.apply(byte[].class);
    ShuffledRDD<Integer, byte[], byte[]> shuffled =
        new ShuffledRDD<Integer, byte[], byte[]>(
                rddOf(messages)
                    .mapToPair(message -> new Tuple2<>(message.to(), encode(message)))
                    .rdd(),
                new HashPartitioner(items.getNumPartitions()),
                number,
                bytes,
                bytes)
            // Java serialization would hold on to the last hundred messages of each partition.
            .setSerializer(new KryoSerializer(items.context().getConf()));
    return zipRdd(
        JavaPairRDD.fromRDD(shuffled, number, bytes)
            .values()
            .map(PartitionedRdd::<BlockMessage<L>>decode),
        function);
  }

  @Override
  public Partitioned<T> persist() {
    JavaRDD<byte[]> bytes =
        items.map(PartitionedRdd::encode).persist(StorageLevel.MEMORY_AND_DISK());
    return new PartitionedRdd<>(bytes.map(PartitionedRdd::<T>decode), resources, bytes);
  }

  @Override
  public void unpersist() {
    if (stored != null && !items.context().isStopped()) {
      stored.unpersist(false);
    }
  }

  @Override
  public List<T> collect() {
    return items.map(PartitionedRdd::encode).collect().stream()
        .map(PartitionedRdd::<T>decode)
        .toList();
  }

  @Override
  public T fold(T identity, Combiner<T> merge) {
    return decode(
        items
            .map(PartitionedRdd::encode)
            .fold(
                encode(identity), (one, other) -> encode(merge.apply(decode(one), decode(other)))));
  }

  private <U, R> Partitioned<R> zipRdd(JavaRDD<U> others, ZipFunction<T, U, R> function) {
    TaskResources captured = resources;
    return new PartitionedRdd<>(
        items.zipPartitions(
            others,
            (own, theirs) ->
                function
                    .apply(
                        captured,
                        own.next(),
                        StreamSupport.stream(Spliterators.spliteratorUnknownSize(theirs, 0), false))
                    .iterator()),
        resources);
  }

  /**
   * Items are stored and shuffled as bytes, so that Spark knows their exact size and the user's
   * choice of serializer does not matter.
   */
  private static byte[] encode(Object item) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(item);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The caller knows what it stored.
  private static <T> T decode(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
