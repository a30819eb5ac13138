package dev.nearbench.internal;

import java.util.function.Supplier;

/** Refuses one row of some points. Whoever passed on only a part of them can correct its number. */
public final class BadRowException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String argument;
  private final long row;
  private final String fault;

  /**
   * Makes the message.
   *
   * @param argument what to call the points: data, queries or windows
   * @param fault follows the row's number
   */
  public BadRowException(String argument, long row, String fault) {
    super(argument + " row " + row + " " + fault);
    this.argument = argument;
    this.row = row;
    this.fault = fault;
  }

  /** Runs work on rows that the user numbers from {@code first}. */
  public static <T> T numberingFrom(long first, Supplier<T> work) {
    return numberingFrom(first, first, work);
  }

  /** Does the same for work on both data and queries. */
  public static <T> T numberingFrom(long firstData, long firstQuery, Supplier<T> work) {
    try {
      return work.get();
    } catch (BadRowException e) {
      long first = e.argument.equals("data") ? firstData : firstQuery;
      throw first == 0 ? e : new BadRowException(e.argument, first + e.row, e.fault);
    }
  }
}
