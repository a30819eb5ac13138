package dev.nearbench.bench.internal.harness;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Status;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** A bar with the time left: redrawn in place on a terminal, and one line a cell in a log. */
final class Progress {
  private static final int BAR = 20;
  private static final int TERMINAL_WIDTH = 79;

  private final PrintWriter out;
  private final boolean terminal;
  private final int total;
  private final long start = System.nanoTime();
  private int done;
  private int measured;

  Progress(PrintWriter out, int total) {
    this.out = out;
    this.total = total;
    // The launcher knows whether standard error is a terminal; Java does not.
    terminal = Boolean.getBoolean("nearbench.terminal");
  }

  /** Shows the first of some cells that are measured together. */
  void starting(Cell cell, int cells) {
    int filled = BAR * done / total;
    long seconds =
        measured == 0
            ? 0
            : Duration.ofNanos(System.nanoTime() - start).toSeconds() * (total - done) / measured;
    String left =
        measured == 0 ? "-:--" : String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    String line =
        "["
            + "#".repeat(filled)
            + ".".repeat(BAR - filled)
            + "] "
            + (done + 1)
            + "/"
            + total
            + ", "
            + left
            + " left  "
            + Formats.cell(cell)
            + (cells > 1 ? ", and " + (cells - 1) + " more on its index" : "");
    out.print(terminal ? line.substring(0, Math.min(TERMINAL_WIDTH, line.length())) : line + "\n");
    out.flush();
    measured += cells;
  }

  void ended(CellResult result) {
    done++;
    out.print(terminal ? "\r\033[K" : "");
    if (result.attempted() && result.status() != Status.OK) {
      out.println(result.status() + ": " + Formats.cell(result.cell()) + ": " + result.reason());
    }
    if (result.attempted() && result.status() == Status.OK && result.underLoad()) {
      out.println("busy machine: " + Formats.cell(result.cell()) + ": " + Formats.load(result));
    }
    out.flush();
  }
}
