package dev.nearbench;

/**
 * Each point's cluster. Clusters are numbered from 0 in the order of their centres' rows.
 * Immutable.
 */
public interface Clusters {
  /** Returns the number of clusters. */
  int count();

  /** Returns the id of each cluster's centre, in a new array. */
  int[] centres();

  /** Returns a point's cluster. */
  int label(int id);

  /** Returns every point's cluster, in a new array. */
  int[] labels();

  /**
   * Returns whether a point is less dense than its cluster's border, and so may be noise. The
   * border's density is the largest mean rho of two points within dc, one inside and one outside.
   */
  boolean isHalo(int id);
}
