package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import java.util.List;

/**
 * Decides which of a file's columns are its coordinates, for every format. The first that applies:
 *
 * <ol>
 *   <li>the user's choice;
 *   <li>in a file of queries, the columns that have the data's names;
 *   <li>the columns named as axes, or else the numeric ones but ids, by {@link ColumnNames}.
 * </ol>
 *
 * <p>{@link CounterDetector} adds the one rule that needs the values.
 */
public final class ColumnRules {
  private ColumnRules() {}

  /**
   * Returns the coordinates' columns, from 0, in the order that they are chosen or stored.
   *
   * @param numeric the columns that the format offers as coordinates
   */
  public static List<Integer> select(Columns columns, List<String> names, List<Integer> numeric) {
    List<Integer> asked = columns.select(names);
    if (!asked.isEmpty()) {
      return asked;
    }
    return columns.role() == Columns.Role.PAIRS ? numeric : ColumnNames.coordinates(names, numeric);
  }
}
