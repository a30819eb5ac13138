package dev.nearbench.internal.dynamic;

import static java.util.Objects.requireNonNull;

import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.Lookups;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.Resident;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.keys.BackendKeys;
import dev.nearbench.internal.keys.KeySource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * A {@link KeyIndex} as a list of immutable sorted runs, oldest first, as in a log-structured merge
 * tree. An insertion merges its batch with the newest runs, and replaces the list only once that
 * has succeeded.
 */
public final class LeveledIndex<R extends RunEngine.Run> implements KeyIndex {
  private final Lifetime backend;
  private final Lifetime lifetime;
  private final RunEngine<R> engine;
  private final Layout layout;
  private final KeyType type;
  private final Insertion insertion;
  private final QueryOrder order;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private volatile List<R> runs = List.of();

  /** How many runs an index keeps. */
  public enum Layout {
    /** One: every batch joins all that came before. */
    ARRAY,

    /** At most one for each power of two: runs join as the digits of a binary counter carry. */
    TREE;

    /** Returns whether a new run must be merged with the newest old one, given their sizes. */
    boolean absorbs(int entries, int run) {
      return this == ARRAY || Integer.highestOneBit(run) <= Integer.highestOneBit(entries);
    }
  }

  public LeveledIndex(
      Lifetime backend,
      RunEngine<R> engine,
      Layout layout,
      KeyType type,
      Insertion insertion,
      QueryOrder order) {
    if (requireNonNull(type) == KeyType.FLOAT) {
      throw new IllegalArgumentException("an index takes int or long keys, not float");
    }
    this.backend = backend;
    this.lifetime = backend.use(() -> backend.child("index"));
    this.engine = engine;
    this.layout = layout;
    this.type = type;
    this.insertion = requireNonNull(insertion);
    this.order = requireNonNull(order);
  }

  @Override
  public KeyType keyType() {
    return type;
  }

  @Override
  public int size() {
    return runs.stream().mapToInt(RunEngine.Run::size).sum();
  }

  @Override
  public void insert(KeyArray batch) {
    checkType("the batch", batch);
    if (!batch.hasValues()) {
      throw new IllegalArgumentException("the batch has no values; give each key one");
    }
    lock.writeLock().lock();
    try {
      lifetime.run(() -> add(batch));
    } finally {
      lock.writeLock().unlock();
    }
  }

  @Override
  public Lookups lookup(KeyArray keys) {
    return readAndClose(lookupResident(keys));
  }

  @Override
  public Resident<Lookups> lookupResident(KeyArray keys) {
    checkType("keys", keys);
    return query(() -> engine.lookup(runs, source(keys), order).map(PackedLookups::new));
  }

  @Override
  public int[] count(KeyArray lows, KeyArray highs) {
    return readAndClose(countResident(lows, highs));
  }

  @Override
  public Resident<int[]> countResident(KeyArray lows, KeyArray highs) {
    checkRanges(lows, highs);
    return query(() -> engine.count(runs, source(lows), source(highs), order));
  }

  @Override
  public Ranges report(KeyArray lows, KeyArray highs) {
    return readAndClose(reportResident(lows, highs));
  }

  @Override
  public Resident<Ranges> reportResident(KeyArray lows, KeyArray highs) {
    checkRanges(lows, highs);
    return query(() -> engine.report(runs, source(lows), source(highs), order));
  }

  @Override
  public void close() {
    lifetime.close(() -> runs.forEach(RunEngine.Run::release));
  }

  private void add(KeyArray batch) {
    if (batch.size() == 0) {
      return;
    }
    if (batch.size() > Checks.MAX_ARRAY - size()) {
      throw new IllegalArgumentException(
          "an index holds at most " + Checks.MAX_ARRAY + " entries, and this one has " + size());
    }
    List<R> before = runs;
    int kept = before.size();
    for (int entries = batch.size();
        kept > 0 && layout.absorbs(entries, before.get(kept - 1).size()); ) {
      entries += before.get(--kept).size();
    }
    List<R> absorbed = before.subList(kept, before.size());
    List<R> after = new ArrayList<>(before.subList(0, kept));
    after.add(engine.join(absorbed, source(batch), insertion));
    runs = after;
    absorbed.forEach(RunEngine.Run::release);
  }

  private <T> Resident<T> query(Supplier<PendingResult<T>> search) {
    lock.readLock().lock();
    try {
      return lifetime.use(search).asResident(backend);
    } finally {
      lock.readLock().unlock();
    }
  }

  private KeySource source(KeyArray keys) {
    return BackendKeys.sourceOn(backend, keys);
  }

  private static <T> T readAndClose(Resident<T> result) {
    try (result) {
      return result.read();
    }
  }

  private void checkRanges(KeyArray lows, KeyArray highs) {
    checkType("lows", lows);
    checkType("highs", highs);
    if (lows.size() != highs.size()) {
      throw new IllegalArgumentException(
          "there are " + lows.size() + " lows but " + highs.size() + " highs");
    }
  }

  private void checkType(String argument, KeyArray keys) {
    if (keys.type() != type) {
      throw new IllegalArgumentException(
          argument + ": the keys are " + keys.type() + ", but the index's are " + type);
    }
  }
}
