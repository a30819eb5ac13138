package dev.nearbench;

import java.util.Locale;

/** The types of key. Integers are signed; floats are in the order of {@link Float#compare}. */
public enum KeyType {
  INT,
  LONG,
  FLOAT;

  /** Returns the size of one key. */
  public int bytes() {
    return this == LONG ? Long.BYTES : Integer.BYTES;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
