package dev.nearbench.internal.range;

import dev.nearbench.Points;
import dev.nearbench.internal.Held;

/**
 * A backend's side of radius and window queries. {@link CheckedRangeIndex} has checked the shapes;
 * the engine checks the coordinates, where they live.
 */
public interface RangeEngine {
  KeyLists list(Points rows, Regions regions);

  Held<KeyLists> listResident(Points rows, Regions regions);

  /** Searches balls around the indexed points, own ids included. */
  KeyLists listSelf(Regions balls);

  int[] count(Points rows, Regions regions);

  Held<int[]> countResident(Points rows, Regions regions);

  /** Frees the index. Called once, possibly after the backend has closed. */
  void release();
}
