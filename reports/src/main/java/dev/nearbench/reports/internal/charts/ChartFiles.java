package dev.nearbench.reports.internal.charts;

import java.io.IOException;
import java.nio.file.Path;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.internal.chartpart.Chart;

/** Saves charts, as SVG and PNG. */
public final class ChartFiles {
  /** What lets a JVM draw text. */
  public static final String FONTS =
      "install fontconfig and a font (apt install fontconfig libharfbuzz0b fonts-dejavu-core)";

  private static final int PNG_DPI = 144;

  private ChartFiles() {}

  /** Returns whether this JVM can draw text. */
  public static boolean canDraw() {
    System.setProperty("java.awt.headless", "true");
    try {
      Theme.width("0");
      return true;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  /** Writes {@code name.svg} and {@code name.png}. */
  public static void save(Chart<?, ?> chart, Path folder, String name) throws IOException {
    String stem = folder.resolve(name).toString();
    VectorGraphicsEncoder.saveVectorGraphic(
        chart, stem + ".svg", VectorGraphicsEncoder.VectorGraphicsFormat.SVG);
    BitmapEncoder.saveBitmapWithDPI(chart, stem + ".png", BitmapEncoder.BitmapFormat.PNG, PNG_DPI);
  }
}
