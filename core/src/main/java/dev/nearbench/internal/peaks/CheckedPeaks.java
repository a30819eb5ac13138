package dev.nearbench.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Resident;
import dev.nearbench.internal.Lifetime;
import java.util.Objects;

/** The contracts of {@link DensityPeaks} that are the same for every algorithm and backend. */
public final class CheckedPeaks implements DensityPeaks {
  private final Lifetime backend;
  private final Lifetime lifetime;
  private final PeaksEngine engine;

  /** Takes over an engine of the backend with this lifetime. */
  public CheckedPeaks(Lifetime backend, PeaksEngine engine) {
    this.backend = backend;
    lifetime = backend.child("decision graph");
    this.engine = engine;
  }

  @Override
  public int size() {
    return engine.size();
  }

  @Override
  public float cutoff() {
    return engine.cutoff();
  }

  @Override
  public float[] rho() {
    return lifetime.use(engine::rho);
  }

  @Override
  public float[] delta() {
    return lifetime.use(engine::delta);
  }

  @Override
  public int[] denserNeighbors() {
    return lifetime.use(engine::denserNeighbors);
  }

  @Override
  public Clusters cluster(Centres centres) {
    check(centres);
    return lifetime.use(() -> engine.cluster(centres).readOnce());
  }

  @Override
  public Resident<Clusters> clusterResident(Centres centres) {
    check(centres);
    return lifetime.use(() -> engine.cluster(centres)).asResident(backend);
  }

  @Override
  public void close() {
    lifetime.close(engine::release);
  }

  private void check(Centres centres) {
    if (Objects.requireNonNull(centres) instanceof Centres.Count count
        && count.clusters() > size()) {
      throw new IllegalArgumentException(
          "clusters is " + count.clusters() + " but n is " + size() + "; use 1 to n");
    }
  }
}
