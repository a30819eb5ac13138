package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.awt.Color;
import java.util.List;

/**
 * The colours of a report's lines. A chart of recall gives each method a colour of its own, and so
 * do all the charts of a study of recall. Elsewhere a line has the colour of its backend.
 */
public final class Palette {
  /** Okabe and Ito's colours, then others that stand apart from them. */
  private static final int[] COLOURS = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933,
    0x6a3d9a, 0x8c8c8c, 0x8b4513, 0xff1f5b, 0x00c2c2
  };

  /** Later colours step round the hues by this share of a turn, which never repeats one. */
  private static final float GOLDEN_TURN = 0.381966f;

  private final List<List<Object>> methods;
  private final boolean recallStudy;

  public Palette(List<Tradeoff> tradeoffs) {
    methods =
        tradeoffs.stream()
            .flatMap(tradeoff -> tradeoff.entries().stream())
            .filter(entry -> entry.result().status() == Status.OK)
            .map(entry -> key(entry.run(), entry.cell().method()))
            .distinct()
            .toList();
    recallStudy = tradeoffs.stream().anyMatch(Tradeoff::isRecallStudy);
  }

  /** Returns the number of a method that is on some chart of recall. */
  int numberOf(Run run, Method method) {
    return methods.indexOf(key(run, method));
  }

  Color ofMethod(Run run, Method method) {
    return numbered(numberOf(run, method));
  }

  /** Returns a colour that no other number has. */
  static Color numbered(int number) {
    return number < COLOURS.length
        ? new Color(COLOURS[number])
        : Color.getHSBColor(number * GOLDEN_TURN, 0.8f, 0.7f);
  }

  /** Returns the colour of a method's line along a swept setting. */
  Color ofLine(Run run, Method method) {
    return recallStudy && numberOf(run, method) >= 0
        ? ofMethod(run, method)
        : Theme.colour(method.backend());
  }

  private static List<Object> key(Run run, Method method) {
    return List.of(run.name(), method.algorithm(), method.backend(), method.threads());
  }
}
