package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.DeviceLimitException;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** One pass of conformance cases over a backend, shared among jobs that each open their own. */
final class Verification {
  private final String backend;
  private final List<ConformanceCase> cases;
  private final PrintWriter out;
  private final PrintWriter err;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger unsupported = new AtomicInteger();

  Verification(String backend, List<ConformanceCase> cases, PrintWriter out, PrintWriter err) {
    this.backend = backend;
    this.cases = cases;
    this.out = out;
    this.err = err;
  }

  /** Runs every case once, prints those that fail, and returns their number. */
  int failures(int jobs) throws InterruptedException {
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      Callable<Integer> job = this::takeCases;
      int failures = 0;
      for (Future<Integer> ended :
          pool.invokeAll(Collections.nCopies(Math.min(jobs, cases.size()), job))) {
        failures += ended.get();
      }
      return failures;
    } catch (ExecutionException e) {
      // The command line words its message by the type of the cause.
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      pool.shutdown();
    }
  }

  /** Returns how many cases the device has refused for a limit of its own, which is no failure. */
  int unsupported() {
    return unsupported.get();
  }

  private int takeCases() {
    int failures = 0;
    try (BackendUnderTest underTest = new BackendUnderTest(backend)) {
      for (int i = next.getAndIncrement(); i < cases.size(); i = next.getAndIncrement()) {
        ConformanceCase each = cases.get(i);
        err.println(backend + " " + (i + 1) + "/" + cases.size() + " " + each.name());
        try {
          each.body().accept(underTest);
        } catch (DeviceLimitException e) {
          unsupported.incrementAndGet();
          out.println(backend + ": unsupported " + each.name() + ": " + e.getMessage());
        } catch (RuntimeException e) {
          failures++;
          out.println(
              backend + ": FAILED " + each.name() + ": " + requireNonNullElse(e.getMessage(), e));
        }
      }
    }
    return failures;
  }
}
