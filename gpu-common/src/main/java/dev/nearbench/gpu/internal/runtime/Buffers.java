package dev.nearbench.gpu.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Buffers that are released together, such as the scratch of one step or the parts of an index. */
public final class Buffers implements AutoCloseable {
  private final Gpu gpu;
  private final List<Buffer> held = new ArrayList<>();
  private final List<Buffers> nested = new ArrayList<>();

  public Buffers(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Returns a buffer of undefined content. */
  public Buffer bytes(long count) {
    return hold(gpu.allocate(count));
  }

  /** Returns a buffer of 32-bit words that all have one value. */
  public Buffer words(long count, int value) {
    Buffer buffer = bytes(count * Integer.BYTES);
    gpu.fill(buffer, count, value);
    return buffer;
  }

  /** Returns a buffer with the content of an array. */
  public Buffer copyOf(int[] words) {
    Buffer buffer = bytes((long) words.length * Integer.BYTES);
    gpu.upload(words, 0, words.length, buffer);
    return buffer;
  }

  /** Takes over a buffer. */
  public Buffer hold(Buffer buffer) {
    held.add(buffer);
    return buffer;
  }

  /** Returns an owner that is closed with this one, unless it is closed sooner. */
  public Buffers nest() {
    Buffers inner = new Buffers(gpu);
    nested.add(inner);
    return inner;
  }

  /** Builds something that keeps these buffers, and releases them if that fails. */
  public <T> T build(Function<Buffers, T> builder) {
    boolean built = false;
    try {
      T result = builder.apply(this);
      built = true;
      return result;
    } finally {
      if (!built) {
        close();
      }
    }
  }

  @Override
  public void close() {
    held.forEach(Buffer::close);
    nested.forEach(Buffers::close);
  }
}
