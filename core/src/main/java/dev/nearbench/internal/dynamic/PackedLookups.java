package dev.nearbench.internal.dynamic;

import dev.nearbench.Lookups;
import dev.nearbench.internal.LongPages;
import java.util.NoSuchElementException;

/** Answers as backends give them: 0 for a missing key, or else the value with bit 32 set. */
public final class PackedLookups implements Lookups {
  private final LongPages answers;

  public PackedLookups(LongPages answers) {
    this.answers = answers;
  }

  /** Returns the answer for a key that was found. */
  public static long pack(int value) {
    return 1L << 32 | Integer.toUnsignedLong(value);
  }

  @Override
  public int queries() {
    return answers.size();
  }

  @Override
  public boolean found(int query) {
    return answers.get(query) != 0;
  }

  @Override
  public int value(int query) {
    if (!found(query)) {
      throw new NoSuchElementException("the key of query " + query + " was not found");
    }
    return (int) answers.get(query);
  }
}
