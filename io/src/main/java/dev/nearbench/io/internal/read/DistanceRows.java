package dev.nearbench.io.internal.read;

import dev.nearbench.PairDistances;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.Quantities;
import java.nio.file.Path;
import java.util.Arrays;

/** Rows of {@code i j distance} with ids from 1, as Rodriguez and Laio's script reads them. */
public final class DistanceRows {
  private DistanceRows() {}

  /**
   * Returns the distances. Every pair must be given, in either order or in both; an object's pair
   * with itself may be.
   */
  public static PairDistances of(Path file, Points rows) {
    try {
      return of(rows);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  static PairDistances of(Points rows) {
    if (rows.dim() != 3) {
      throw new IllegalArgumentException(
          "it has " + rows.dim() + " columns, but --distances takes rows of 'i j distance'");
    }
    float[] fields = SourcePoints.arrayOf(rows);
    int n = 0;
    for (int at = 0; at < fields.length; at += 3) {
      n = Math.max(n, Math.max(id(fields, at), id(fields, at + 1)));
    }
    long pairs = (long) n * (n - 1) / 2;
    if (pairs > rows.size()) {
      throw new IllegalArgumentException(
          "its ids run to "
              + n
              + ", which makes "
              + pairs
              + " pairs, but it has only "
              + rows.size()
              + " rows; give every pair");
    }
    float[] distances = new float[(int) pairs];
    Arrays.fill(distances, -1);
    for (int at = 0; at < fields.length; at += 3) {
      enter(distances, n, id(fields, at), id(fields, at + 1), fields[at + 2]);
    }
    for (int i = 0, at = 0; i < n; i++) {
      for (int j = i + 1; j < n; j++) {
        if (distances[at++] < 0) {
          throw new IllegalArgumentException(
              "it has no distance of " + (i + 1) + " and " + (j + 1) + "; give every pair");
        }
      }
    }
    return PairDistances.of(n, distances);
  }

  private static int id(float[] fields, int at) {
    float id = fields[at];
    if (id != (int) id || id < 1 || id > PairDistances.MAX_OBJECTS) {
      throw new IllegalArgumentException(
          "row "
              + (at / 3 + 1)
              + " has the id "
              + Quantities.plain(id)
              + "; ids are whole numbers from 1 to "
              + PairDistances.MAX_OBJECTS);
    }
    return (int) id;
  }

  private static void enter(float[] distances, int n, int i, int j, float distance) {
    float known = i == j ? 0 : distances[PairDistances.place(n, i - 1, j - 1)];
    String remedy =
        distance < 0 || distance > PairDistances.LONGEST
            ? "use 0 to " + PairDistances.LONGEST
            : known < 0 || known == distance
                ? ""
                : i == j ? "use 0" : "it was also given as " + known;
    if (!remedy.isEmpty()) {
      throw new IllegalArgumentException(
          "the distance of " + i + " and " + j + " is " + distance + "; " + remedy);
    }
    if (i != j) {
      distances[PairDistances.place(n, i - 1, j - 1)] = distance;
    }
  }
}
