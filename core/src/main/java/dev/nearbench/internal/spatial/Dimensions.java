package dev.nearbench.internal.spatial;

import java.util.Optional;

/** The dimensions that each method serves. */
public enum Dimensions {
  ANY("brute-force", 1, Integer.MAX_VALUE),
  KD_TREE("kd-tree", 1, 16),
  R_TREE("r-tree", 1, 8),
  SHIFTED_SORT("shifted-sort", 2, 8);

  private final String algorithm;
  private final int least;
  private final int most;

  Dimensions(String algorithm, int least, int most) {
    this.algorithm = algorithm;
    this.least = least;
    this.most = most;
  }

  public int least() {
    return least;
  }

  public int most() {
    return most;
  }

  /** Returns why points of a dimension are refused, naming a method that takes them. */
  public Optional<String> obstacle(int dim) {
    return dim >= least && dim <= most
        ? Optional.empty()
        : Optional.of(
            algorithm
                + " takes "
                + this
                + ", but the data has "
                + dim
                + "; use "
                + (dim <= KD_TREE.most ? KD_TREE : ANY).algorithm);
  }

  public void check(int dim) {
    obstacle(dim)
        .ifPresent(
            reason -> {
              throw new IllegalArgumentException(reason);
            });
  }

  @Override
  public String toString() {
    return this == ANY ? "any dimension" : least + " to " + most + " dimensions";
  }
}
