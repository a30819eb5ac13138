package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Table;
import org.knowm.xchart.internal.chartpart.Chart;

/** A chart that is not yet drawn, and the numbers that it shows. */
public interface Figure {
  String title();

  Chart<?, ?> chart();

  Table numbers();
}
