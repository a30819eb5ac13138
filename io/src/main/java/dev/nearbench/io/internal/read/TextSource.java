package dev.nearbench.io.internal.read;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Text that is opened once, as a pipe must be. Its start may be sampled any number of times, and
 * then all of it is read. The streams are lazy, and each ends the use of the one before.
 */
final class TextSource {
  /** How many of the first lines decide a format and its layout. */
  static final int SAMPLE_LINES = 200;

  private static final int MAX_SAMPLE_BYTES = 64 << 20;

  /** Unicode's noncharacters, which stand for no separator and no quote. */
  private static final char NO_SEPARATOR = '\ufdd0';

  private static final char NO_QUOTE = '\ufdd1';

  private final InputStream in;
  private final boolean mayHaveByteOrderMark;

  /** A line that is not split into fields. */
  record RawLine(long number, String text) {
    /** Returns the line split at white space, without any comment that starts with #. */
    Line words() {
      int comment = text.indexOf('#');
      StringTokenizer words = new StringTokenizer(comment < 0 ? text : text.substring(0, comment));
      List<String> fields = new ArrayList<>();
      while (words.hasMoreTokens()) {
        fields.add(words.nextToken());
      }
      return Line.of(number, fields);
    }
  }

  TextSource(InputStream bytes) throws IOException {
    in = new BufferedInputStream(bytes, 1 << 16);
    in.mark(MAX_SAMPLE_BYTES + 1);
    // FastCSV's detection pads a stream of under four bytes with zeros.
    mayHaveByteOrderMark = in.readNBytes(4).length == 4;
  }

  Stream<Line> sample(char separator) throws IOException {
    return split(start(), separator, 0);
  }

  /** Returns all the lines, in blocks that any thread may get. */
  Iterator<Supplier<List<Line>>> lines(char separator) throws IOException {
    return new LineBlocks(all(), separator, (bytes, before) -> split(bytes, separator, before));
  }

  Stream<RawLine> rawSample() throws IOException {
    return unsplit(start());
  }

  Stream<RawLine> rawLines() throws IOException {
    return unsplit(all());
  }

  private Stream<Line> split(InputStream bytes, char separator, long linesBefore) {
    return records(bytes, linesBefore == 0, separator, '"', CommentStrategy.READ)
        .map(row -> Line.of(row, separator, linesBefore));
  }

  private Stream<RawLine> unsplit(InputStream bytes) {
    return records(bytes, true, NO_SEPARATOR, NO_QUOTE, CommentStrategy.NONE)
        .map(
            row ->
                new RawLine(
                    row.getStartingLineNumber(), String.join("" + NO_SEPARATOR, row.getFields())))
        .filter(line -> !line.text().isBlank());
  }

  private Stream<CsvRecord> records(
      InputStream bytes, boolean atStart, char separator, char quote, CommentStrategy comments) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        .detectBomHeader(atStart && mayHaveByteOrderMark)
        .commentStrategy(comments)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .ofCsvRecord(bytes)
        .stream();
  }

  private InputStream all() throws IOException {
    in.reset();
    in.mark(0);
    return in;
  }

  /** Returns the bytes from the start, ending before so many that the mark would be lost. */
  private InputStream start() throws IOException {
    in.reset();
    return new InputStream() {
      private int left = MAX_SAMPLE_BYTES;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = left == 0 ? -1 : in.read(bytes, offset, Math.min(length, left));
        left -= Math.max(0, count);
        return count;
      }
    };
  }
}
