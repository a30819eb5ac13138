package dev.nearbench.io.internal.read;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognises the rows with which a spreadsheet closes a table. A place may be called Total too, so
 * the values must bear the name out.
 */
final class TotalRows {
  private static final Pattern SUM =
      Pattern.compile(
          "(?i)((grand|sub)[ -]?)?(totals?|sum|summe|gesamt(ergebnis)?|totale|totaal|somme|suma)( ?\\(.*\\))?:?");
  private static final Pattern MEAN = Pattern.compile("(?i)(average|avg|mean):?");

  /** A total is shown rounded, and so are the values above it. */
  private static final double TOLERANCE = 0.005;

  private final int[] chosen;
  private final double[] sums;
  private long rows;

  TotalRows(int[] chosen) {
    this.chosen = chosen;
    sums = new double[chosen.length];
  }

  void add(double[] point) {
    rows++;
    for (int axis = 0; axis < sums.length; axis++) {
      sums[axis] += point[axis];
    }
  }

  /**
   * Returns whether a row's first text is a word such as Total or Average. Between spaces it needs
   * a capital, since word vectors have these words too.
   */
  static boolean isNamedAsTotal(Line line, char separator) {
    String name = name(line);
    return !name.isEmpty()
        && (separator == Line.SPACES
            ? Character.isUpperCase(name.charAt(0))
            : Character.isLetter(name.charAt(0)))
        && (SUM.matcher(name).matches() || MEAN.matcher(name).matches());
  }

  /** Returns whether a row that is named as a total lacks a coordinate, and so can be no point. */
  boolean isIncomplete(Line line) {
    return IntStream.of(chosen).anyMatch(column -> !NumberText.isNumber(line.field(column)));
  }

  /** Returns whether such a row has the sums, or the means, of the rows so far. */
  boolean addsUp(Line line) {
    double divisor = MEAN.matcher(name(line)).matches() ? rows : 1;
    return rows > 0
        && IntStream.range(0, chosen.length)
            .allMatch(
                axis -> {
                  double expected = sums[axis] / divisor;
                  return Math.abs(NumberText.parse(line.field(chosen[axis])) - expected)
                      <= TOLERANCE * (Math.abs(expected) + 1);
                });
  }

  static String name(Line line) {
    for (String field : line.fields()) {
      if (!field.isEmpty()) {
        return field;
      }
    }
    return "";
  }
}
