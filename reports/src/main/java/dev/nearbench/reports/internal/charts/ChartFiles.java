package dev.nearbench.reports.internal.charts;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.intermediate.commands.DrawStringCommand;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawer;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.model.Formats;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.AttributedCharacterIterator;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.util.Matrix;

/** Saves charts as SVG and PDF, whose text is real text, and as PNG. */
public final class ChartFiles {
  /** What lets a JVM draw text. */
  public static final String FONTS =
      "install fontconfig and a font (apt install fontconfig libharfbuzz0b fonts-dejavu-core)";

  private static final int PNG_SCALE = 2;

  /** A PDF's unit is 1/72 inch, and a drawing's 1/96. */
  private static final float PDF_SCALE = 0.75f;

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

  /** Writes {@code name.svg}, {@code name.pdf} and {@code name.png}. */
  public static void save(Drawing drawing, Path folder, String name) throws IOException {
    AtomicFiles.writeInFolder(
        folder.resolve(name + ".svg"), draft -> Files.writeString(draft, svg(drawing)));
    AtomicFiles.writeInFolder(
        folder.resolve(name + ".pdf"), draft -> Files.write(draft, pdf(drawing)));
    AtomicFiles.writeInFolder(
        folder.resolve(name + ".png"), draft -> Files.write(draft, png(drawing)));
  }

  private static String svg(Drawing drawing) throws IOException {
    VectorGraphics2D g = new VectorGraphics2D();
    drawing.paint(g);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new SVGProcessor()
        .getDocument(g.getCommands(), new PageSize(drawing.width(), drawing.height()))
        .writeTo(out);
    // The library names only this machine's font, and takes its own default size for the viewer's.
    return withTextWidths(out.toString(StandardCharsets.UTF_8), g)
        .replaceAll("font-family:&quot;[^&]*&quot;;", "")
        .replaceFirst(
            "<svg ",
            "<svg font-family=\"Liberation Sans,Arial,Helvetica,sans-serif\" font-size=\"12\" ");
  }

  /**
   * Holds each text to the width that was laid out for it. A viewer that lacks the font may take a
   * wider one, and the end of a label would then lie under a bar.
   */
  private static String withTextWidths(String svg, VectorGraphics2D g) {
    Iterator<String> texts =
        StreamSupport.stream(g.getCommands().spliterator(), false)
            .filter(DrawStringCommand.class::isInstance)
            .map(command -> ((DrawStringCommand) command).getValue())
            .iterator();
    return Pattern.compile("<text ")
        .matcher(svg)
        .replaceAll(tag -> tag.group() + widthAttributes(texts.next()));
  }

  /** Letters that the theme's font lacks have no known width, so their text is left free. */
  private static String widthAttributes(String text) {
    return Theme.hasLetters(text)
        ? "textLength=\""
            + Formats.decimal(Theme.exactWidth(text))
            + "\" lengthAdjust=\"spacingAndGlyphs\" "
        : "";
  }

  private static byte[] pdf(Drawing drawing) throws IOException {
    try (PDDocument document = new PDDocument();
        PdfBoxGraphics2DFontTextDrawer text = new EmbeddedText(document)) {
      PdfBoxGraphics2D g = new PdfBoxGraphics2D(document, drawing.width(), drawing.height());
      g.setFontTextDrawer(text);
      drawing.paint(g);
      g.dispose();
      PDPage page =
          new PDPage(new PDRectangle(PDF_SCALE * drawing.width(), PDF_SCALE * drawing.height()));
      document.addPage(page);
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.transform(Matrix.getScaleInstance(PDF_SCALE, PDF_SCALE));
        content.drawForm(g.getXFormObject());
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      document.save(out, CompressParameters.NO_COMPRESSION);
      return out.toByteArray();
    }
  }

  private static byte[] png(Drawing drawing) throws IOException {
    BufferedImage image =
        new BufferedImage(
            PNG_SCALE * drawing.width(), PNG_SCALE * drawing.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    g.scale(PNG_SCALE, PNG_SCALE);
    drawing.paint(g);
    g.dispose();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", stream);
    }
    return out.toByteArray();
  }

  /** Embeds the theme's font. Text in letters that it lacks is drawn as outlines. */
  private static final class EmbeddedText extends PdfBoxGraphics2DFontTextDrawer {
    private final PDFont embedded;

    EmbeddedText(PDDocument document) throws IOException {
      try (InputStream file = Theme.fontFile()) {
        embedded = PDType0Font.load(document, file);
      }
    }

    @Override
    public boolean canDrawText(AttributedCharacterIterator text, IFontTextDrawerEnv env) {
      return env.getFont().equals(Theme.Bundled.FONT);
    }

    @Override
    protected PDFont mapFont(Font font, IFontTextDrawerEnv env) {
      return embedded;
    }
  }
}
