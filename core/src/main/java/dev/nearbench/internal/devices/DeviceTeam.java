package dev.nearbench.internal.devices;

import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Lifetime;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Backends that work through the same rows at once, each on a thread of its own. Members that share
 * a queue balance the load between them.
 *
 * @param <E> the engine with which each backend does the work
 */
public record DeviceTeam<E>(List<Member<E>> members) {
  /** A backend's lifetime and engine, and the queue that it draws rows from. */
  public record Member<E>(Lifetime backend, E engine, ChunkQueue queue) {}

  /**
   * Runs a job for every member at once, the first on the calling thread. A failure empties the
   * queues, and is thrown only once no thread reads the caller's rows any more.
   */
  public void runAll(Consumer<Member<E>> job) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Semaphore ended = new Semaphore(0);
    Consumer<Member<E>> guarded =
        member -> {
          try {
            member.backend().run(() -> job.accept(member));
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            members.forEach(each -> each.queue().abandon());
          } finally {
            ended.release();
          }
        };
    members.stream()
        .skip(1)
        .forEach(member -> new Thread(() -> guarded.accept(member), "nearbench-hybrid").start());
    guarded.accept(members.get(0));
    try {
      ended.acquire(members.size());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, Interrupts.cancellation());
      members.forEach(each -> each.queue().abandon());
      ended.acquireUninterruptibly(members.size());
    }
    if (failure.get() instanceof Error error) {
      throw error;
    }
    if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
