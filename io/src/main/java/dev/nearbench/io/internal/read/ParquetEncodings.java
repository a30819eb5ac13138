package dev.nearbench.io.internal.read;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Decoders of Parquet's encodings. Each yields one value at a time from a little-endian page, so no
 * count in a damaged page can cause an allocation; it runs off the page's end instead, and throws.
 * A value is a buffer of its plain bytes, from position to limit, valid until the next is taken.
 */
final class ParquetEncodings {
  private ParquetEncodings() {}

  /** PLAIN: values one after another, each after its length if {@code size} is -1. */
  static Supplier<ByteBuffer> plain(ByteBuffer page, int size) {
    return slices(page, size < 0 ? page::getInt : () -> size);
  }

  /** PLAIN booleans: a bit each. */
  static Supplier<ByteBuffer> bits(ByteBuffer page) {
    long[] index = {0};
    return integers(() -> unpack(page, page.position(), index[0]++, 1));
  }

  /** BYTE_STREAM_SPLIT: the first byte of every value, then the second byte of each, and so on. */
  static Supplier<ByteBuffer> byteStreamSplit(ByteBuffer page, int size) {
    int count = page.remaining() / size;
    ByteBuffer value = FileBytes.littleEndian(new byte[count == 0 ? 0 : size]);
    return () -> {
      for (int i = 0; i < size; i++) {
        value.put(i, page.get(page.position() + i * count));
      }
      page.get();
      return value;
    };
  }

  /** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
  static Supplier<ByteBuffer> deltaLengths(ByteBuffer page) {
    return slices(page, Deltas.takeFrom(page));
  }

  /**
   * DELTA_BYTE_ARRAY: the length of the prefix that each value shares with the last, then the
   * suffixes.
   */
  static Supplier<ByteBuffer> deltaStrings(ByteBuffer page) {
    LongSupplier prefixes = Deltas.takeFrom(page);
    Supplier<ByteBuffer> suffixes = deltaLengths(page);
    ByteBuffer value = FileBytes.littleEndian(new byte[page.remaining()]);
    return () -> value.clear().position((int) prefixes.getAsLong()).put(suffixes.get()).flip();
  }

  /** Presents decoded integers as plain values. */
  static Supplier<ByteBuffer> integers(LongSupplier numbers) {
    ByteBuffer value = FileBytes.littleEndian(new byte[Long.BYTES]);
    return () -> value.putLong(0, numbers.getAsLong());
  }

  /** Returns the next bytes of a buffer as a buffer of their own, and moves past them. */
  static ByteBuffer take(ByteBuffer from, int length) {
    ByteBuffer taken = from.slice(from.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    from.position(from.position() + length);
    return taken;
  }

  private static Supplier<ByteBuffer> slices(ByteBuffer page, LongSupplier lengths) {
    ByteBuffer value = page.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    return () -> {
      int length = (int) lengths.getAsLong();
      int start = page.position();
      page.position(start + length);
      return value.limit(start + length).position(start);
    };
  }

  /**
   * Returns one of the numbers of {@code width} bits that are packed from byte {@code start}, low
   * bits first.
   */
  private static long unpack(ByteBuffer page, int start, long index, int width) {
    long value = 0;
    long bit = index * width;
    for (int done = 0; done < width; ) {
      int skipped = (int) ((bit + done) & 7);
      value |= (long) ((page.get(start + (int) ((bit + done) >> 3)) & 0xff) >> skipped) << done;
      done += Byte.SIZE - skipped;
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }

  private static long varint(ByteBuffer page) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = page.get();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  private static long zigzag(ByteBuffer page) {
    long value = varint(page);
    return (value >>> 1) ^ -(value & 1);
  }

  /** RLE: runs of one repeated number, mixed with runs of bit-packed numbers in groups of 8. */
  static final class Runs implements LongSupplier {
    private final ByteBuffer page;
    private final int width;
    private boolean packed;
    private int start;
    private long length;
    private long index;

    Runs(ByteBuffer page, int width) {
      this.page = page;
      this.width = width;
    }

    @Override
    public long getAsLong() {
      while (index >= length && width > 0) {
        long header = varint(page);
        packed = (header & 1) == 1;
        length = (header >>> 1) * (packed ? 8 : 1);
        index = 0;
        start = page.position();
        // A writer may leave out the padding of the last group.
        long bytes = packed ? (header >>> 1) * width : (width + 7) / 8;
        page.position(start + (int) Math.min(Math.max(0, bytes), page.remaining()));
      }
      index++;
      return unpack(page, start, packed ? index - 1 : 0, width);
    }
  }

  /**
   * DELTA_BINARY_PACKED: a first number, then blocks of differences. A block has its least
   * difference, the bit width of each of its miniblocks, and the miniblocks.
   */
  static final class Deltas implements LongSupplier {
    private final ByteBuffer page;
    private final int miniblocks;
    private final int miniblockLength;
    private final long count;
    private long taken;
    private long last;
    private long leastDelta;
    private int nextWidthAt;
    private int width;
    private int start;

    Deltas(ByteBuffer page) {
      this.page = page;
      int blockLength = Math.toIntExact(varint(page));
      miniblocks = Math.toIntExact(varint(page));
      miniblockLength = blockLength / miniblocks;
      count = varint(page);
      last = zigzag(page);
    }

    /** Returns the numbers at a page's position, and moves the page past all of them. */
    static Deltas takeFrom(ByteBuffer page) {
      Deltas numbers = new Deltas(page.duplicate());
      Deltas skipped = new Deltas(page);
      for (long delta = 0; delta < skipped.count - 1; delta += skipped.miniblockLength) {
        skipped.startMiniblock(delta);
      }
      return numbers;
    }

    @Override
    public long getAsLong() {
      long delta = Objects.checkIndex(taken++, count) - 1;
      if (delta >= 0) {
        if (delta % miniblockLength == 0) {
          startMiniblock(delta);
        }
        last += leastDelta + unpack(page, start, delta % miniblockLength, width);
      }
      return last;
    }

    private void startMiniblock(long delta) {
      if (delta / miniblockLength % miniblocks == 0) {
        leastDelta = zigzag(page);
        nextWidthAt = page.position();
        take(page, miniblocks);
      }
      width = page.get(nextWidthAt++);
      start = page.position();
      take(page, miniblockLength / 8 * width);
    }
  }
}
