package dev.nearbench.gpu.internal.runtime;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what a driver does to the process's signal handlers. The JVM relies on its own for null
 * checks, integer division, safepoints and shutdown hooks. PoCL and Intel's runtime contain LLVM,
 * which replaces them when it starts or first compiles, and NVRTC borrows two while it compiles.
 *
 * <p>The user's other threads run on during such a call, which can take seconds. So a watcher puts
 * the handlers back as soon as they change, and the end of the call does so once more.
 */
public final class SignalGuard {
  /** Signals above this are the real-time ones, which neither the JVM nor LLVM handles. */
  private static final int MAX_SIGNAL = 31;

  private static final int SIGSEGV = 11;

  /**
   * More than any system's {@code struct sigaction}. On each, the handler's address comes first.
   */
  private static final int ACTION_BYTES = 256;

  private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

  /** The actions from before the guarded calls that are under way, by signal. */
  private static final Map<Integer, Memory> SAVED = new HashMap<>();

  private static int activeCalls;

  private SignalGuard() {}

  /** Makes a call into a driver or its compiler. */
  public static <T> T around(Supplier<T> call) {
    if (Platform.isWindows()) {
      return call.get();
    }
    AtomicBoolean running = new AtomicBoolean(true);
    enter();
    try {
      Thread watcher = new Thread(() -> watch(running), "nearbench-signal-guard");
      watcher.setDaemon(true);
      watcher.start();
      return call.get();
    } finally {
      running.set(false);
      leave();
    }
  }

  private static void watch(AtomicBoolean running) {
    while (running.get()) {
      restoreIfFaultsAreTaken();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private static synchronized void enter() {
    for (int signal = 1; activeCalls == 0 && signal <= MAX_SIGNAL; signal++) {
      Memory action = new Memory(ACTION_BYTES);
      if (Posix.sigaction(signal, null, action) && isHandler(action)) {
        SAVED.put(signal, action);
      }
    }
    activeCalls++;
  }

  private static synchronized void leave() {
    restore();
    if (--activeCalls == 0) {
      SAVED.clear();
    }
  }

  /** LLVM takes all its signals at once, so watching the one that matters most is enough. */
  private static synchronized void restoreIfFaultsAreTaken() {
    Memory saved = SAVED.get(SIGSEGV);
    if (saved != null && isReplaced(SIGSEGV, saved)) {
      restore();
    }
  }

  private static void restore() {
    SAVED.forEach(
        (signal, saved) -> {
          if (isReplaced(signal, saved)) {
            Posix.sigaction(signal, saved, null);
          }
        });
  }

  private static boolean isReplaced(int signal, Memory saved) {
    return Posix.sigaction(signal, null, Posix.CURRENT)
        && Posix.CURRENT.getLong(0) != saved.getLong(0);
  }

  /** The addresses 0 and 1 stand for the default action and for ignoring the signal. */
  private static boolean isHandler(Memory action) {
    return Long.compareUnsigned(action.getLong(0), 1) > 0;
  }

  /** Loaded on first use, so never on Windows. */
  private static final class Posix {
    static final Memory CURRENT = new Memory(ACTION_BYTES);

    /** The process's own function, which is libjsig's if the user preloads that. */
    private static final com.sun.jna.Function SIGACTION =
        NativeLibrary.getProcess().getFunction("sigaction");

    static boolean sigaction(int signal, @Nullable Memory action, @Nullable Memory old) {
      return SIGACTION.invokeInt(new @Nullable Object[] {signal, action, old}) == 0;
    }
  }
}
