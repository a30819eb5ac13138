package dev.nearbench.internal.peaks;

import dev.nearbench.Clusters;
import java.util.Objects;
import java.util.function.IntPredicate;

/** Clusters over the arrays that a backend made, which it must not change again. */
public final class LabelledClusters implements Clusters {
  private final int[] centres;
  private final int[] labels;
  private final IntPredicate halo;

  /** Keeps the arrays. {@code halo} must only look up a result that is already computed. */
  public LabelledClusters(int[] centres, int[] labels, IntPredicate halo) {
    this.centres = centres;
    this.labels = labels;
    this.halo = halo;
  }

  @Override
  public int count() {
    return centres.length;
  }

  @Override
  public int[] centres() {
    return centres.clone();
  }

  @Override
  public int label(int id) {
    return labels[id];
  }

  @Override
  public int[] labels() {
    return labels.clone();
  }

  @Override
  public boolean isHalo(int id) {
    return halo.test(Objects.checkIndex(id, labels.length));
  }
}
