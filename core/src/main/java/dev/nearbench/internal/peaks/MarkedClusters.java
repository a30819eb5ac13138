package dev.nearbench.internal.peaks;

import dev.nearbench.Clusters;
import java.util.Arrays;

/** Clusters as a backend leaves them: for each point its label, with the sign bit set for halo. */
public final class MarkedClusters implements Clusters {
  public static final int HALO = Integer.MIN_VALUE;

  private final int[] centres;
  private final int[] marks;

  public MarkedClusters(int[] centres, int[] marks) {
    this.centres = centres;
    this.marks = marks;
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
    return marks[id] & ~HALO;
  }

  @Override
  public int[] labels() {
    return Arrays.stream(marks).map(mark -> mark & ~HALO).toArray();
  }

  @Override
  public boolean isHalo(int id) {
    return marks[id] < 0;
  }
}
