package dev.nearbench.internal.permutation;

import dev.nearbench.internal.Interrupts;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The backends of a hybrid construction, each with a thread and the queue that it draws from. */
public record Crew(List<Member> members) {
  /** A backend and its queue, which others may share. */
  public record Member(PrefixWork work, ChunkQueue queue) {}

  public PrefixTable build(PrefixPlan plan, HostRows rows) {
    PrefixWork leader = members.get(0).work();
    int[] pivots = leader.phase(PrefixPlan.PIVOTS, () -> leader.choosePivots(plan, rows));
    return leader.phase(
        PrefixPlan.PREFIXES,
        () -> {
          int[] entries = new int[plan.size() * plan.prefix()];
          runAll(
              member -> {
                try (PrefixWork.Ranker ranker = member.work().ranker(plan, rows, pivots)) {
                  member.queue().drain(ranker, entries);
                }
              });
          return new PrefixTable(plan.metric(), pivots, plan.prefix(), entries);
        });
  }

  /** A failure empties the queues, and is thrown once no thread reads the caller's array. */
  private void runAll(Consumer<Member> job) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Semaphore ended = new Semaphore(0);
    Consumer<Member> guarded =
        member -> {
          try {
            job.accept(member);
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
