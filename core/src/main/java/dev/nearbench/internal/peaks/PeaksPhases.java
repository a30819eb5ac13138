package dev.nearbench.internal.peaks;

/** The phases that density-peaks clustering marks, and the settings of its matrix. */
public final class PeaksPhases {
  public static final String CUTOFF = "cutoff";
  public static final String DENSITY = "density";
  public static final String DELTA = "delta";
  public static final String LABELS = "labels";
  public static final String HALO = "halo";

  /** The two parts of {@link #DENSITY} with a matrix, which they cover once. */
  public static final String DISTANCES = "distances";

  public static final String POTENTIALS = "potentials";

  /** In more dimensions a tree rules out too few pairs. */
  public static final int MAX_TREE_DIM = 8;

  public static final int DEFAULT_STREAMS = 2;
  private static final int MAX_STREAMS = 8;

  private PeaksPhases() {}

  public static int checkStreams(int streams) {
    if (streams < 1 || streams > MAX_STREAMS) {
      throw new IllegalArgumentException("streams is " + streams + "; use 1 to " + MAX_STREAMS);
    }
    return streams;
  }
}
