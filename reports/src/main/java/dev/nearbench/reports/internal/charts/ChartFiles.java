package dev.nearbench.reports.internal.charts;

import dev.nearbench.internal.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
    AtomicFiles.writeInFolder(
        folder.resolve(name + ".svg"),
        draft -> {
          try (OutputStream out = Files.newOutputStream(draft)) {
            VectorGraphicsEncoder.saveVectorGraphic(
                chart, out, VectorGraphicsEncoder.VectorGraphicsFormat.SVG);
          }
        });
    AtomicFiles.writeInFolder(
        folder.resolve(name + ".png"),
        draft -> {
          // XChart takes a resolution only with a file's name, to which it adds the suffix.
          Path named = Path.of(draft + ".png");
          named.toFile().deleteOnExit();
          try {
            BitmapEncoder.saveBitmapWithDPI(
                chart, named.toString(), BitmapEncoder.BitmapFormat.PNG, PNG_DPI);
            Files.move(named, draft, StandardCopyOption.REPLACE_EXISTING);
          } finally {
            Files.deleteIfExists(named);
          }
        });
  }
}
