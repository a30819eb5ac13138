package dev.nearbench.internal;

import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Guards an object's use against its closing: uses may overlap, and closing waits for them. */
public final class Lifetime {
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final String owner;
  private final @Nullable Lifetime parent;
  private boolean closed;

  public Lifetime(String owner) {
    this(owner, null);
  }

  private Lifetime(String owner, @Nullable Lifetime parent) {
    this.owner = owner;
    this.parent = parent;
  }

  /** Returns the lifetime of something that ends with this one at the latest. */
  public Lifetime child(String childOwner) {
    return new Lifetime(childOwner, this);
  }

  /**
   * Runs the action while the object and its parent are open, or throws. The parent is always
   * locked first, so that threads which use and close several objects cannot deadlock.
   */
  public <T> T use(Supplier<T> action) {
    return parent == null ? useOwn(action) : parent.use(() -> useOwn(action));
  }

  private <T> T useOwn(Supplier<T> action) {
    lock.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("the " + owner + " is closed");
      }
      return action.get();
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Does as {@link #use}, for an action with no result. */
  public void run(Runnable action) {
    use(
        () -> {
          action.run();
          return action;
        });
  }

  /** Runs the release the first time only. */
  public void close(Runnable release) {
    lock.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        release.run();
      }
    } finally {
      lock.writeLock().unlock();
    }
  }
}
