package dev.nearbench.gpu.internal.runtime;

import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Downloads one buffer into new Java arrays, the first of which may be preallocated. The JVM takes
 * several times as long to zero a long array as the download takes, but another thread can do that
 * while the device works.
 */
public final class PreallocatedArrays<T> {
  private final Supplier<T> allocator;
  private final AtomicReference<@Nullable T> preallocated;
  private final AtomicReference<@Nullable T> downloaded = new AtomicReference<>();

  public PreallocatedArrays(Supplier<T> allocator, boolean preallocate) {
    this(allocator, new AtomicReference<>());
    if (preallocate) {
      // If the heap is too full for it, a read will fail in the same way.
      new CopyThreadPool.Job(1, 0, only -> preallocated.set(allocator.get())).share();
    }
  }

  private PreallocatedArrays(Supplier<T> allocator, AtomicReference<@Nullable T> preallocated) {
    this.allocator = allocator;
    this.preallocated = preallocated;
  }

  /** Returns a source for another buffer. Whichever reads first gets the preallocated array. */
  public PreallocatedArrays<T> sibling() {
    return new PreallocatedArrays<>(allocator, preallocated);
  }

  /** Returns an array that no one else has, filled from the start of a buffer. */
  public T read(Gpu gpu, Buffer from) {
    return Objects.requireNonNullElseGet(downloaded.getAndSet(null), () -> fill(gpu, from));
  }

  /**
   * If the preallocated array is ready and kernels are running, fills it now for the next {@link
   * #read}. The buffer must not change again.
   */
  public void downloadOverlapped(Gpu gpu, Buffer from) {
    if (preallocated.get() != null && gpu.stream().busy()) {
      gpu.streams().overlapped(() -> downloaded.set(fill(gpu, from)));
    }
  }

  private T fill(Gpu gpu, Buffer from) {
    T array = Objects.requireNonNullElseGet(preallocated.getAndSet(null), allocator);
    gpu.withScratch(unused -> gpu.download(from, array, 0, Array.getLength(array)));
    return array;
  }
}
