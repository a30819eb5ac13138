package dev.nearbench.reports.internal.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a cell ended. Only the times of {@link #OK} count. */
public enum Status {
  OK,

  /** The answer was right, but its time did not settle. The iterations are kept for a reader. */
  UNSTEADY,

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
