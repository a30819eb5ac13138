package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.internal.LongPages;
import java.util.function.Supplier;

/**
 * Downloads the records of some items in parts, each while the device computes the next.
 *
 * @param firstItem the number in {@code result} of the first item
 * @param recordLength the longs that each item has there
 */
public record PipelinedDownload(
    Gpu gpu, LongPages result, int firstItem, int items, int recordLength) {
  /** A part takes about two milliseconds on the bus. */
  private static final int PART_LONGS = 12 << 20;

  /** Computes the records of some items. */
  @FunctionalInterface
  public interface Parts {
    /** Queues the work, and returns a buffer that no later part touches. */
    Buffer compute(int first, int count);
  }

  /**
   * Fills the result.
   *
   * @param start queues the work that all parts need, during which the result is allocated
   */
  public void run(Supplier<Parts> start) {
    int length = Math.max(1, Integer.getInteger("part", PART_LONGS) / recordLength);
    Parts parts =
        gpu.transfers()
            .whileAllocating(result, firstItem * recordLength, items * recordLength, start);
    int first = 0;
    Buffer records = parts.compute(0, Math.min(length, items));
    for (; items - first > length; first += length) {
      Buffer finished = records;
      int offset = (firstItem + first) * recordLength;
      gpu.stream().finish();
      records = parts.compute(first + length, Math.min(length, items - first - length));
      gpu.streams().overlapped(() -> gpu.download(finished, result, offset, length * recordLength));
    }
    Buffer last = records;
    gpu.download(
        () -> last, result, (firstItem + first) * recordLength, (items - first) * recordLength);
  }
}
