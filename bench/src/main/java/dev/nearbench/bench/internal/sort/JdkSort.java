package dev.nearbench.bench.internal.sort;

import static java.util.Objects.requireNonNull;

import dev.nearbench.KeyType;
import dev.nearbench.internal.keys.HostKeys;
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JDK's sorts as rivals. They take no values, so a pair is packed into a long, as users do. */
final class JdkSort {
  private final @Nullable ForkJoinPool pool;

  /** Uses {@code Arrays.parallelSort} on that many threads, or {@code Arrays.sort} for 0. */
  JdkSort(int threads) {
    pool = threads > 0 ? new ForkJoinPool(threads) : null;
  }

  void sort(HostKeys keys) {
    if (keys.hasValues() && keys.type() == KeyType.LONG) {
      throw new UnsupportedOperationException("the JDK has no sort of long keys with values");
    }
    Runnable sort = keys.hasValues() ? () -> sortPairs(keys) : () -> sortKeys(keys.keys());
    if (pool == null) {
      sort.run();
    } else {
      pool.submit(sort).join();
    }
  }

  private void sortKeys(Object keys) {
    if (keys instanceof int[] ints) {
      choose(ints, Arrays::sort, Arrays::parallelSort);
    } else if (keys instanceof long[] longs) {
      choose(longs, Arrays::sort, Arrays::parallelSort);
    } else {
      choose((float[]) keys, Arrays::sort, Arrays::parallelSort);
    }
  }

  private <T> void choose(T keys, Consumer<T> serial, Consumer<T> parallel) {
    (pool == null ? serial : parallel).accept(keys);
  }

  private void sortPairs(HostKeys keys) {
    int[] values = requireNonNull(keys.values());
    // Flipping all but the sign of a negative float orders it as an int. The shapes hold no NaN.
    int flip = keys.type() == KeyType.FLOAT ? Integer.MAX_VALUE : 0;
    long[] pairs = new long[values.length];
    eachRow(
        values.length,
        row ->
            pairs[row] =
                (long) ordered((int) keys.bits(row), flip) << 32
                    | Integer.toUnsignedLong(values[row]));
    sortKeys(pairs);
    eachRow(
        values.length,
        row -> {
          keys.setBits(row, ordered((int) (pairs[row] >> 32), flip));
          values[row] = (int) pairs[row];
        });
  }

  private static int ordered(int bits, int flip) {
    return bits ^ ((bits >> 31) & flip);
  }

  private void eachRow(int size, IntConsumer action) {
    (pool == null ? IntStream.range(0, size) : IntStream.range(0, size).parallel()).forEach(action);
  }
}
