package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Table;

/** A chart that is not yet drawn, and the numbers that it shows. */
public interface Figure {
  String title();

  /** Returns the settings and the hardware, for the caption. */
  String subtitle();

  Drawing drawing();

  Table numbers();
}
