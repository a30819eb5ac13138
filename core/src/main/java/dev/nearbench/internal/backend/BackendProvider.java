package dev.nearbench.internal.backend;

import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import java.util.List;

/** A family of backends, found by {@link java.util.ServiceLoader}. Creating it loads no driver. */
public interface BackendProvider {
  /** Returns the name without a device number. */
  String family();

  /** Returns a status for each device in order, or a single one that says why there is none. */
  List<BackendStatus> probe();

  /** Opens a device that {@link #probe} found usable. */
  Engines open(int ordinal, BackendOptions options);
}
