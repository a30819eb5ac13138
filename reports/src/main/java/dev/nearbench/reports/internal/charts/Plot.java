package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Estimate;
import java.util.List;
import java.util.Map;

/**
 * A chart's content. Its y axis is logarithmic.
 *
 * @param ticks the swept values in order; they lie on a logarithmic axis if all are numbers
 * @param ratio whether the values are speed-ups, so that 1 is marked
 */
public record Plot(
    String title,
    String subtitle,
    String xTitle,
    String yTitle,
    List<String> ticks,
    List<Line> lines,
    boolean ratio) {

  /**
   * One method's values.
   *
   * @param variant tells apart the lines of one backend
   * @param values by tick; a hole has none
   */
  public record Line(String name, String backend, int variant, Map<String, Estimate> values) {}
}
