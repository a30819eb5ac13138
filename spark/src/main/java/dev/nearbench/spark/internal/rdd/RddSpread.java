package dev.nearbench.spark.internal.rdd;

import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Spread;
import dev.nearbench.spark.internal.blocks.Workplace;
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

/** A spread whose parts are the partitions of an RDD. */
public final class RddSpread<T> implements Spread<T> {
  private final JavaRDD<T> items;
  private final ExecutorWorkplace place;
  private final @Nullable JavaRDD<byte[]> stored;

  RddSpread(JavaRDD<T> items, ExecutorWorkplace place) {
    this(items, place, null);
  }

  private RddSpread(JavaRDD<T> items, ExecutorWorkplace place, @Nullable JavaRDD<byte[]> stored) {
    this.items = items;
    this.place = place;
    this.stored = stored;
  }

  public static <T> JavaRDD<T> rddOf(Spread<T> spread) {
    return ((RddSpread<T>) spread).items;
  }

  @Override
  public Spread<Integer> numbers(int parts) {
    List<Integer> numbers = IntStream.range(0, parts).boxed().toList();
    return new RddSpread<>(
        JavaSparkContext.fromSparkContext(items.context()).parallelize(numbers, parts), place);
  }

  @Override
  public <R> Spread<R> compute(Work<T, R> work) {
    Workplace there = place;
    return new RddSpread<>(items.flatMap(item -> work.apply(there, item).iterator()), place);
  }

  @Override
  public <U, R> Spread<R> beside(Spread<U> other, Meeting<T, U, R> meeting) {
    return zip(rddOf(other), meeting);
  }

  @Override
  public <L, R> Spread<R> receive(Spread<Parcel<L>> mail, Meeting<T, Parcel<L>, R> meeting) {
    ClassTag<Integer> number = ClassTag.apply(Integer.class);
    ClassTag<byte[]> bytes = ClassTag.apply(byte[].class);
    ShuffledRDD<Integer, byte[], byte[]> shuffled =
        new ShuffledRDD<Integer, byte[], byte[]>(
                rddOf(mail)
                    .mapToPair(parcel -> new Tuple2<>(parcel.to(), Wire.encode(parcel)))
                    .rdd(),
                new HashPartitioner(items.getNumPartitions()),
                number,
                bytes,
                bytes)
            // Java's streams would hold on to the last hundred parcels of each partition.
            .setSerializer(new KryoSerializer(items.context().getConf()));
    return zip(
        JavaPairRDD.fromRDD(shuffled, number, bytes).values().map(Wire::<Parcel<L>>decode),
        meeting);
  }

  @Override
  public Spread<T> kept() {
    JavaRDD<byte[]> bytes = items.map(Wire::encode).persist(StorageLevel.MEMORY_AND_DISK());
    return new RddSpread<>(bytes.map(Wire::<T>decode), place, bytes);
  }

  @Override
  public void release() {
    if (stored != null && !items.context().isStopped()) {
      stored.unpersist(false);
    }
  }

  @Override
  public List<T> collect() {
    return items.map(Wire::encode).collect().stream().map(Wire::<T>decode).toList();
  }

  @Override
  public T fold(T nothing, Merge<T> merge) {
    return Wire.decode(
        items
            .map(Wire::encode)
            .fold(
                Wire.encode(nothing),
                (one, other) -> Wire.encode(merge.apply(Wire.decode(one), Wire.decode(other)))));
  }

  private <U, R> Spread<R> zip(JavaRDD<U> others, Meeting<T, U, R> meeting) {
    Workplace there = place;
    return new RddSpread<>(
        items.zipPartitions(
            others,
            (own, theirs) ->
                meeting
                    .apply(
                        there,
                        own.next(),
                        StreamSupport.stream(Spliterators.spliteratorUnknownSize(theirs, 0), false))
                    .iterator()),
        place);
  }
}
