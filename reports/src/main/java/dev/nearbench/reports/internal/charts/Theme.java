package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.model.Span;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * The look of every chart. A backend keeps one colour, from Okabe and Ito's colour-blind-safe set.
 */
final class Theme {
  static final Color INK = new Color(0x22262b);
  static final Color FAINT_INK = new Color(0x5c6570);
  static final Color GRID = new Color(0, 0, 0, 28);

  private static final int TEXT_SIZE = 12;

  /** The system's font, for letters that the other lacks. */
  private static final Font OTHER_TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, TEXT_SIZE);

  private static final Map<String, Color> COLOURS =
      Map.of(
          "cuda",
          new Color(0x009e73),
          "opencl",
          new Color(0xd55e00),
          "cpu-parallel",
          new Color(0x0072b2),
          "cpu-serial",
          new Color(0x666666));
  private static final Color OTHER = new Color(0xcc79a7);
  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_DOWN,
          SeriesMarkers.CROSS,
          SeriesMarkers.PLUS);
  private static final float[][] DASHES = {{1000, 0}, {7, 4}, {2, 3}, {9, 3, 2, 3}};

  private Theme() {}

  /**
   * Opens Liberation Sans, which PDFBox bundles. Its letters are as wide as Arial's and
   * Helvetica's.
   */
  static InputStream fontFile() {
    return Objects.requireNonNull(
        PDDocument.class.getResourceAsStream(
            "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf"));
  }

  /** Writes text in ink, from {@code x} on, with its middle at the height {@code y}. */
  static void write(Graphics2D g, String text, double x, double y) {
    String printable = printable(text);
    if (!printable.isEmpty()) {
      g.setColor(INK);
      g.setFont(fontFor(printable));
      g.drawString(printable, (float) x, (float) y + TEXT_SIZE / 3f);
    }
  }

  static void writeCentred(Graphics2D g, String text, double x, double y) {
    write(g, text, x - width(text) / 2.0, y);
  }

  /** Paints a row of coloured squares with their names, from a top left corner. */
  static void legend(
      Graphics2D g, List<String> names, Function<String, Color> colours, int left, int top) {
    int x = left;
    for (String name : names) {
      g.setColor(colours.apply(name));
      g.fillRect(x, top, 12, 12);
      write(g, name, x + 16, top + 6);
      x += width(name) + 32;
    }
  }

  static int width(String text) {
    return (int) Math.ceil(exactWidth(text));
  }

  static double exactWidth(String text) {
    String printable = printable(text);
    return fontFor(printable)
        .getStringBounds(printable, new FontRenderContext(null, true, true))
        .getWidth();
  }

  /** Returns whether the bundled font has every letter of a text. */
  static boolean hasLetters(String text) {
    return Bundled.FONT.canDisplayUpTo(text) < 0;
  }

  static int widest(Stream<String> texts) {
    return texts.mapToInt(Theme::width).max().orElse(0);
  }

  static void line(Graphics2D g, Color colour, double x1, double y1, double x2, double y2) {
    g.setColor(colour);
    g.setStroke(new BasicStroke(1));
    g.draw(new Line2D.Double(x1, y1, x2, y2));
  }

  static Color colour(String backend) {
    return COLOURS.getOrDefault(backend.split(":", 2)[0], OTHER);
  }

  /** Parts of a time take colours that no backend has. */
  static Color partColour(String part) {
    return switch (part) {
      case "transfers" -> new Color(0xb8bcc2);
      case Span.BUILD, Span.GRAPH -> new Color(0xe69f00);
      case Span.INSERT -> OTHER;
      default -> new Color(0x332288);
    };
  }

  static Color faded(Color colour, int opacity) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), opacity);
  }

  /** Returns the dashes of a line. Those that share a colour take them in turn. */
  static BasicStroke stroke(int number) {
    return new BasicStroke(
        1.8f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, DASHES[number % DASHES.length], 0);
  }

  static Marker marker(int number) {
    return MARKERS.get(number % MARKERS.size());
  }

  private static Font fontFor(String text) {
    return hasLetters(text) ? Bundled.FONT : OTHER_TEXT;
  }

  /** XML cannot hold control characters. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** Holds the font, which is loaded at its first use: a host with no fonts still needs colours. */
  static final class Bundled {
    static final Font FONT = load();

    private Bundled() {}

    private static Font load() {
      try (InputStream file = fontFile()) {
        return Font.createFont(Font.TRUETYPE_FONT, file).deriveFont((float) TEXT_SIZE);
      } catch (IOException | FontFormatException e) {
        throw new IllegalStateException("Java cannot load a font", e);
      }
    }
  }
}
