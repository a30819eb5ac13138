package dev.nearbench.internal.devices;

import dev.nearbench.internal.Lifetime;
import java.util.List;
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

  /** Runs a job for every member {@link Concurrently}. A failure empties the queues. */
  public void runAll(Consumer<Member<E>> job) {
    Concurrently.run(
        members.size(),
        number -> members.get(number).backend().run(() -> job.accept(members.get(number))),
        () -> members.forEach(each -> each.queue().abandon()));
  }
}
