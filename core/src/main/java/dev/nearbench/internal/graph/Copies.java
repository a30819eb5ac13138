package dev.nearbench.internal.graph;

import dev.nearbench.internal.Checks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The groups of equal rows. A graph holds only the first of each, since many copies would be each
 * other's only neighbours, and would fill a beam. Rows are told apart by a hash: a collision can
 * lose a neighbour, but never gives a wrong distance.
 */
public final class Copies {
  private final int[] firsts;
  private final int[] next;

  Copies(long[] hashes) {
    int size = hashes.length;
    next = new int[size];
    Arrays.fill(next, GraphLayout.NONE);
    // An open-addressed table of the last row so far of each group.
    int[] lasts = new int[(int) Math.min(Checks.MAX_ARRAY, 2L * size)];
    Arrays.fill(lasts, GraphLayout.NONE);
    IntStream.Builder found = IntStream.builder();
    for (int id = 0; id < size; id++) {
      int slot = (int) (((hashes[id] >>> 32) * lasts.length) >>> 32);
      while (lasts[slot] != GraphLayout.NONE && hashes[lasts[slot]] != hashes[id]) {
        slot = (slot + 1) % lasts.length;
      }
      if (lasts[slot] == GraphLayout.NONE) {
        found.add(id);
      } else {
        next[lasts[slot]] = id;
      }
      lasts[slot] = id;
    }
    firsts = found.build().toArray();
  }

  /** Hashes a row, as {@code graph/build.cl} does too. The two zeros are equal. */
  public static long hash(float[] rows, int at, int dim) {
    long hash = 0;
    for (int axis = 0; axis < dim; axis++) {
      hash =
          (hash ^ hash >>> 29)
              + Integer.toUnsignedLong(Float.floatToRawIntBits(rows[at + axis] + 0f));
      hash *= 0x9e3779b97f4a7c15L;
    }
    return hash;
  }

  /** Returns the first row of each group, ascending. */
  int[] firsts() {
    return firsts;
  }

  /** Returns the number of rows in each group. */
  int[] sizes() {
    int[] sizes = new int[firsts.length];
    for (int group = 0; group < firsts.length; group++) {
      for (int id = firsts[group]; id != GraphLayout.NONE; id = next[id]) {
        sizes[group]++;
      }
    }
    return sizes;
  }

  /** Turns a graph of the groups into one of the rows. A copy has the edges of its first. */
  GraphLayout expand(int degree, int[] edges, int[] entries) {
    if (firsts.length == next.length) {
      return new GraphLayout(degree, edges, entries, new int[0]);
    }
    int[] all = new int[next.length * degree];
    for (int group = 0; group < firsts.length; group++) {
      for (int id = firsts[group]; id != GraphLayout.NONE; id = next[id]) {
        for (int slot = 0; slot < degree; slot++) {
          all[id * degree + slot] = firsts[edges[group * degree + slot]];
        }
      }
    }
    return new GraphLayout(
        degree, all, IntStream.of(entries).map(group -> firsts[group]).toArray(), next);
  }
}
