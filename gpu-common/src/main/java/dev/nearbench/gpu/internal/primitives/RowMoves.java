package dev.nearbench.gpu.internal.primitives;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** Gathers, scatters, copies and numbers rows of 32-bit words. */
public final class RowMoves {
  public static final Program PROGRAM = Program.of("primitives/rows.cl", Program.SMALL_GROUP);

  private RowMoves() {}

  /** The {@code count} row numbers from {@code first} on in a buffer. */
  public record Picked(Buffer rows, int first, int count) {}

  public static void gather(Gpu gpu, Buffer from, Picked picked, long words, Buffer to) {
    move(gpu, "gather_rows", from, picked, words, to);
  }

  public static void scatter(Gpu gpu, Buffer from, Picked picked, long words, Buffer to) {
    move(gpu, "scatter_rows", from, picked, words, to);
  }

  /** Copies words from the start of one buffer to a place in another. */
  public static void copy(Gpu gpu, Buffer from, long words, Buffer to, long firstWord) {
    gpu.launchEach(PROGRAM, "copy_words", words, from, words, to, firstWord);
  }

  /** Writes 0, 1, 2 and so on. */
  public static void number(Gpu gpu, int count, Buffer to) {
    gpu.launchEach(PROGRAM, "number_rows", count, count, to);
  }

  /**
   * Takes a turn on the device to copy chosen rows into an array of {@code length} ints, floats or
   * doubles.
   */
  public static void download(
      Gpu gpu, Buffer from, int[] ids, long words, Object array, int length) {
    gpu.withScratch(
        scratch -> {
          Buffer chosen = scratch.bytes(ids.length * words * Integer.BYTES);
          gather(
              gpu,
              scratch.hold(from.share()),
              new Picked(scratch.copyOf(ids), 0, ids.length),
              words,
              chosen);
          gpu.download(chosen, array, 0, length);
        });
  }

  private static void move(
      Gpu gpu, String kernel, Buffer from, Picked picked, long words, Buffer to) {
    gpu.launchEach(
        PROGRAM,
        kernel,
        picked.count() * words,
        from,
        picked.rows(),
        picked.first(),
        picked.count(),
        words,
        to);
  }
}
