package dev.nearbench.internal.text;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.stream.IntStream;

/** The error for a name that is not one of those known. */
public final class Spelling {
  private Spelling() {}

  /** Returns an error that suggests the nearest known name, and lists them all. */
  public static IllegalArgumentException unknown(
      String what, String given, Collection<String> known) {
    String suggestion =
        known.stream()
            .min(comparingInt(name -> editDistance(given, name)))
            .filter(name -> editDistance(given, name) <= Math.max(1, (name.length() + 1) / 3))
            .map(name -> " (did you mean '" + name + "'?)")
            .orElse("");
    return new IllegalArgumentException(
        "unknown "
            + what
            + " '"
            + given
            + "'"
            + suggestion
            + (known.isEmpty() ? "" : "; use " + String.join(", ", known)));
  }

  /** Returns the name if it is known. */
  public static String oneOf(String what, String given, Collection<String> known) {
    if (!known.contains(given)) {
      throw unknown(what, given, known);
    }
    return given;
  }

  /** Levenshtein's distance. */
  private static int editDistance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
