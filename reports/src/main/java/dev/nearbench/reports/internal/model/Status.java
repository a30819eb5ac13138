package dev.nearbench.reports.internal.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a cell ended. Only {@link #OK} has times. */
public enum Status {
  OK,
  WRONG,
  UNSUPPORTED,
  OUT_OF_MEMORY,
  TIMEOUT,
  FAILED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
