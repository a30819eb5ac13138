package dev.nearbench.internal.ivf;

import dev.nearbench.IvfIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.SearchOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/**
 * An {@link IvfIndex} whose {@link IvfLists} are replaced, for all its views, when points are
 * added.
 */
final class GrowingIvfIndex implements IvfIndex {
  private final IvfBuilder builder;
  private final ReadWriteLock lock;
  private final AtomicReference<IvfLists> current;
  private final OptionalInt probes;

  GrowingIvfIndex(IvfBuilder builder, IvfLists lists) {
    this(builder, new ReentrantReadWriteLock(), new AtomicReference<>(lists), OptionalInt.empty());
  }

  private GrowingIvfIndex(
      IvfBuilder builder,
      ReadWriteLock lock,
      AtomicReference<IvfLists> current,
      OptionalInt probes) {
    this.builder = builder;
    this.lock = lock;
    this.current = current;
    this.probes = probes;
  }

  @Override
  public int size() {
    return latest().size();
  }

  @Override
  public int dim() {
    return latest().dim();
  }

  @Override
  public Metric metric() {
    return latest().metric();
  }

  @Override
  public int lists() {
    return latest().lists();
  }

  @Override
  public Points centres() {
    IvfLists lists = latest();
    return Points.of(lists.centres().clone(), lists.centres().length / lists.lists());
  }

  @Override
  public int[] listsOfPoints() {
    return read(IvfLists::listsOfPoints);
  }

  @Override
  public int probes(int k) {
    return read(lists -> lists.probes(k));
  }

  @Override
  public IvfIndex withProbes(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("probes is " + count + "; use 1 or more");
    }
    return new GrowingIvfIndex(builder, lock, current, OptionalInt.of(count));
  }

  @Override
  public Neighbors search(Points queries, int k, SearchOptions options) {
    return read(lists -> lists.search(queries, k, options));
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    return read(lists -> lists.searchResident(queries, k));
  }

  @Override
  public Neighbors selfJoin(int k, SearchOptions options) {
    return read(lists -> lists.selfJoin(k, options));
  }

  @Override
  public SearchOptions calibrate(Points sampleQueries, int k, double recall) {
    return read(lists -> lists.calibrate(sampleQueries, k, recall));
  }

  @Override
  public void save(Path file) throws IOException {
    lock.readLock().lock();
    try {
      latest().save(file);
    } finally {
      lock.readLock().unlock();
    }
  }

  @Override
  public void add(Points points) {
    if (points.dim() != dim()) {
      throw new IllegalArgumentException(
          "the new points have dimension " + points.dim() + " but the data has dimension " + dim());
    }
    lock.writeLock().lock();
    try {
      IvfLists old = latest();
      if (points.size() > 0) {
        current.set(builder.backend().use(() -> builder.extend(old, points)));
        old.close();
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      latest().close();
    } finally {
      lock.writeLock().unlock();
    }
  }

  private IvfLists latest() {
    return Objects.requireNonNull(current.get());
  }

  private <T> T read(Function<IvfLists, T> use) {
    lock.readLock().lock();
    try {
      return use.apply(latest().withProbes(probes));
    } finally {
      lock.readLock().unlock();
    }
  }
}
