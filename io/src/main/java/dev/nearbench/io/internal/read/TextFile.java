package dev.nearbench.io.internal.read;

import dev.nearbench.io.internal.read.TextSource.RawLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/**
 * Opens text and tells its formats apart. A pipe has no name to go by, so the first lines count
 * too.
 */
final class TextFile {
  private TextFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    boolean zipped = PointFile.suffix(context.file()).equals("gz");
    try (InputStream bytes = context.openText();
        InputStream in = zipped ? new GZIPInputStream(bytes, 1 << 16) : bytes) {
      TextSource text = new TextSource(in);
      List<RawLine> start = text.rawSample().limit(TextSource.SAMPLE_LINES).toList();
      String suffix = suffix(context);
      checkIsNoCloud(start);
      if (suffix.equals("arff") || ArffFile.startsAsArff(start)) {
        return ArffFile.read(context, text);
      }
      if (suffix.equals("off") || MeshFiles.startsAsOff(start)) {
        return MeshFiles.readOff(context, text);
      }
      if (suffix.equals("obj") || MeshFiles.startsAsObj(start)) {
        return MeshFiles.readObj(context, text);
      }
      Optional<WordVectors> words = WordVectors.detect(start, context.columns().header());
      if (words.isPresent()) {
        return DelimitedFile.read(
            context,
            words.get().layout(),
            LineBlocks.inBatches(text.rawLines().map(words.get()::split), 0));
      }
      Layout layout = Layout.of(SeparatorDetector.of(text), context.columns());
      return DelimitedFile.read(context, layout, text.lines(layout.separator()));
    }
  }

  /** Returns the file's suffix, or the one before .gz. */
  static String suffix(ReadContext context) {
    String name = String.valueOf(context.file().getFileName()).toLowerCase(Locale.ROOT);
    return PointFile.suffix(Path.of(name.replaceFirst("\\.gz$", "")));
  }

  /**
   * As a table, a cloud's header would pass for titles, and its colours and faces for coordinates.
   */
  private static void checkIsNoCloud(List<RawLine> start) {
    for (RawLine line : start.subList(0, Math.min(4, start.size()))) {
      if (line.text().startsWith("ITEM: ")) {
        throw new IllegalArgumentException(
            "it is a LAMMPS dump, which is not read; export one frame as XYZ or CSV, with OVITO");
      }
      boolean ply = line.text().matches("format (ascii|binary_\\w+) 1\\.0\\s*");
      if (ply || line.text().startsWith("FIELDS ")) {
        throw new IllegalArgumentException(
            "it is "
                + (ply ? "PLY" : "PCD")
                + "; save it as a file whose name ends in "
                + (ply ? ".ply" : ".pcd"));
      }
    }
  }
}
