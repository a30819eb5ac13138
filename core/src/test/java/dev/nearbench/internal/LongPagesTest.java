package dev.nearbench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongPagesTest {
  @Test
  void slicesLandWhereTheyBelong() {
    SplittableRandom random = new SplittableRandom(1);
    int slice = LongPages.PAGE;
    for (int size : new int[] {0, 1, slice, slice + 1, 16 * slice, 17 * slice - 1}) {
      long[] expected = random.longs(size).toArray();
      LongPages pages = LongPages.unfilled(size);
      ByteBuffer staged = ByteBuffer.allocate(slice * Long.BYTES);
      for (int at = 0, count; at < size; at += count) {
        count = Math.min(Math.min(size - at, slice - at % slice), random.nextInt(1, slice));
        staged.asLongBuffer().put(expected, at, count);
        pages.into(at / 2).copy(staged, at - at / 2, count);
      }
      assertThat(IntStream.range(0, pages.size()).mapToLong(pages::get).toArray())
          .isEqualTo(expected);
    }
  }
}
