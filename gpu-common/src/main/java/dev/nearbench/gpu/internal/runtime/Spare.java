package dev.nearbench.gpu.internal.runtime;

import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A source of copies of one buffer, in new arrays, of which the first may be made ahead. Clearing a
 * long array takes several times as long as filling it from the device, but another thread can do
 * it while the device works.
 */
public final class Spare<T> {
  private final Supplier<T> maker;
  private final AtomicReference<@Nullable T> ready;
  private final AtomicReference<@Nullable T> filled = new AtomicReference<>();

  public Spare(Supplier<T> maker, boolean ahead) {
    this(maker, new AtomicReference<>());
    if (ahead) {
      // If the heap is too full for it, a read will fail in the same way.
      new CopyThreadPool.Job(1, 0, only -> ready.set(maker.get())).share();
    }
  }

  private Spare(Supplier<T> maker, AtomicReference<@Nullable T> ready) {
    this.maker = maker;
    this.ready = ready;
  }

  /** Returns a source for another buffer. Whichever reads first gets the array made ahead. */
  public Spare<T> sibling() {
    return new Spare<>(maker, ready);
  }

  /** Returns an array that no one else has, filled from the start of a buffer. */
  public T read(Gpu gpu, Buffer from) {
    return Objects.requireNonNullElseGet(filled.getAndSet(null), () -> fill(gpu, from));
  }

  /** Fills an array that was made ahead while kernels run, for a buffer that changes no more. */
  public void readMeanwhile(Gpu gpu, Buffer from) {
    if (ready.get() != null) {
      gpu.downloadOverlapped(() -> filled.set(fill(gpu, from)));
    }
  }

  private T fill(Gpu gpu, Buffer from) {
    T array = Objects.requireNonNullElseGet(ready.getAndSet(null), maker);
    gpu.withScratch(unused -> gpu.download(from, array, 0, Array.getLength(array)));
    return array;
  }
}
