package dev.nearbench.io.internal.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Cuts delimited text into blocks of whole lines, which threads can split into fields side by side.
 * That holds while each line is surely one record. From the first block where it is not, as when a
 * quoted field may span lines or the text is UTF-16, the rest is split by one thread.
 */
final class LineBlocks implements Iterator<Supplier<List<Line>>> {
  private static final int BLOCK_BYTES = 1 << 16;

  /** A block grows by at most this much, to reach the end of a line. */
  private static final int MAX_EXTRA_BYTES = 1 << 20;

  /** The fields of a batch that one thread has split. */
  private static final int BATCH_FIELDS = 1 << 12;

  private final InputStream in;
  private final char separator;
  private final Splitter splitter;
  private long linesBefore;
  private boolean ended;
  private Iterator<Supplier<List<Line>>> ready = Collections.emptyIterator();

  /** Splits text that starts at a record, after so many lines of its file. */
  @FunctionalInterface
  interface Splitter {
    Stream<Line> split(InputStream bytes, long linesBefore);
  }

  LineBlocks(InputStream in, char separator, Splitter splitter) {
    this.in = in;
    this.separator = separator;
    this.splitter = splitter;
  }

  /** Returns lines in batches, which the caller's thread splits as it draws them. */
  static Iterator<Supplier<List<Line>>> inBatches(Stream<Line> lines, long linesBefore) {
    Iterator<Line> rest = lines.iterator();
    return Stream.generate(() -> numbered(() -> nextBatch(rest), linesBefore))
        .takeWhile(batch -> !batch.isEmpty())
        .<Supplier<List<Line>>>map(batch -> () -> batch)
        .iterator();
  }

  @Override
  public boolean hasNext() {
    if (!ready.hasNext() && !ended) {
      try {
        cut(readBlock());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return ready.hasNext();
  }

  @Override
  public Supplier<List<Line>> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.next();
  }

  private static List<Line> nextBatch(Iterator<Line> lines) {
    List<Line> batch = new ArrayList<>();
    for (int fields = 0; fields < BATCH_FIELDS && lines.hasNext(); ) {
      batch.add(lines.next());
      fields += 1 + batch.get(batch.size() - 1).rawFieldCount();
    }
    return batch;
  }

  /** Splits some lines, and gives a complaint of the parser the file's number for its line. */
  private static List<Line> numbered(Supplier<List<Line>> split, long linesBefore) {
    try {
      return split.get();
    } catch (CsvParseException e) {
      throw new IllegalArgumentException(PointFile.describe(e, linesBefore), e);
    }
  }

  private byte[] readBlock() throws IOException {
    ByteArrayOutputStream block = new ByteArrayOutputStream(BLOCK_BYTES + 256);
    block.write(in.readNBytes(BLOCK_BYTES));
    for (int extra = 0, next = 0;
        next != '\n' && extra < MAX_EXTRA_BYTES && (next = in.read()) >= 0;
        extra++) {
      block.write(next);
    }
    return block.toByteArray();
  }

  private void cut(byte[] block) {
    long before = linesBefore;
    OptionalInt lines = countPlainLines(block);
    ended = lines.isEmpty();
    if (ended) {
      ready =
          inBatches(
              splitter.split(new SequenceInputStream(new ByteArrayInputStream(block), in), before),
              before);
    } else {
      linesBefore += lines.getAsInt();
      Supplier<List<Line>> split =
          () ->
              numbered(
                  () -> splitter.split(new ByteArrayInputStream(block), before).toList(), before);
      ready = List.of(split).iterator();
    }
  }

  /**
   * Counts a block's lines, if it ends with one, has no zero byte, and has only quotes that enclose
   * a field within a line or are doubled inside one.
   */
  private OptionalInt countPlainLines(byte[] block) {
    int lines = 0;
    boolean quoted = false;
    int previous = '\n';
    for (byte next : block) {
      // Digits, letters and commas pass with this one test.
      if (next <= '"') {
        boolean opens = next == '"' && !quoted;
        if (next == 0
            || (endsLine(next) && quoted)
            || (opens && !mayPrecedeOpeningQuote(previous))) {
          return OptionalInt.empty();
        }
        quoted ^= next == '"';
        lines += endsLine(next) && !(next == '\n' && previous == '\r') ? 1 : 0;
      }
      previous = next;
    }
    return block.length > 0 && previous == '\n' ? OptionalInt.of(lines) : OptionalInt.empty();
  }

  private boolean mayPrecedeOpeningQuote(int character) {
    return character == separator || character == '"' || endsLine(character);
  }

  private static boolean endsLine(int character) {
    return character == '\r' || character == '\n';
  }
}
