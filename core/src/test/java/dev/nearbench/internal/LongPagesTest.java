package dev.nearbench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongPagesTest {
  @Test
  void slicesLandWhereTheyBelongAcrossPages() {
    SplittableRandom random = new SplittableRandom(1);
    for (int size : new int[] {0, 1, 4_194_300, 4_194_301, 9_000_001}) {
      long[] expected = random.longs(size).toArray();
      LongPages pages = LongPages.allocate(size);
      ByteBuffer staged = ByteBuffer.allocate(400_000 * Long.BYTES);
      for (int at = 0, count; at < size; at += count) {
        count = Math.min(size - at, random.nextInt(1, 400_000));
        staged.asLongBuffer().put(expected, at, count);
        pages.into(at / 2).copy(staged, at - at / 2, count);
      }
      assertThat(IntStream.range(0, pages.size()).mapToLong(pages::get).toArray())
          .isEqualTo(expected);
    }
  }
}
