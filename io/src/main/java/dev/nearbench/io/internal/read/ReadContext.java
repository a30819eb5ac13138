package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** One pass over a file: what a format's reader is given, and where it puts what it finds. */
final class ReadContext {
  static final int MAX_COLUMNS = 1 << 20;

  private static final Path STANDARD_INPUT = Path.of("-");

  private final Path file;
  private final Columns columns;
  private final Consumer<String> notes;
  private List<String> names = List.of();
  private final List<String> labels = new ArrayList<>();
  private int labelColumn = -1;
  private boolean swapped;

  ReadContext(Path file, Columns columns, Consumer<String> notes) {
    this.file = file;
    this.columns = columns;
    this.notes = notes;
  }

  Path file() {
    return file;
  }

  Columns columns() {
    return columns;
  }

  long size() throws IOException {
    return Files.size(file);
  }

  /** Opens the file for the whole pass, whose progress is shown if it is long. */
  DataInputStream open() throws IOException {
    if (isPipe(file)) {
      throw new IllegalArgumentException("only text is read from a pipe; save it to a file");
    }
    return new DataInputStream(
        new BufferedInputStream(new Metered(Files.newInputStream(file), meter(size())), 1 << 16));
  }

  /** Opens a file or a pipe. A pipe can be opened only once. */
  InputStream openText() throws IOException {
    if (!isPipe(file)) {
      return open();
    }
    // Files.newInputStream would seek, which a pipe cannot.
    return new FilterInputStream(
        file.equals(STANDARD_INPUT) ? System.in : new FileInputStream(file.toFile())) {
      /** Gzip looks for a further member only if bytes are available, and a pipe may be late. */
      @Override
      public int available() {
        return 1;
      }
    };
  }

  static boolean isPipe(Path file) {
    return file.equals(STANDARD_INPUT)
        || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  /** Returns a consumer of byte counts that reports progress at each fifth of a large total. */
  LongConsumer meter(long total) {
    AtomicLong done = new AtomicLong();
    return bytes -> {
      long fifths = 5 * done.addAndGet(bytes) / Math.max(1, total);
      if (total >= 32 << 20 && fifths > 5 * (done.get() - bytes) / total) {
        note("read " + 20 * fifths + "%");
      }
    };
  }

  void note(String text) {
    notes.accept(file + ": " + text);
  }

  /**
   * Returns the column that the user wants as labels, from 0, or -1 for none. A format that can
   * supply labels calls this before it chooses the coordinates; any other refuses the request.
   */
  int labelColumn(List<String> allNames) {
    labelColumn = columns.labelColumn(allNames);
    return labelColumn;
  }

  /** Takes the next row's label. Rows that are marked as absent have one too. */
  void addLabel(String label) {
    labels.add(label);
  }

  List<String> labels() {
    return Collections.unmodifiableList(labels);
  }

  /** Chooses among columns that have no names. */
  Coordinates choose(long width) {
    checkWidth(width);
    return choose(Collections.nCopies((int) width, ""), IntStream.range(0, (int) width).toArray());
  }

  static void checkWidth(long width) {
    if (width < 1 || width > MAX_COLUMNS) {
      throw new IllegalArgumentException(
          "its dimension is "
              + width
              + ", not 1 to "
              + MAX_COLUMNS
              + "; it is damaged, or in another format");
    }
  }

  /**
   * Chooses the coordinates, says which they are, and returns room for them.
   *
   * @param all the name of each column, which may be empty
   * @param numericColumns those among which {@link ColumnRules} choose, unless the user does
   */
  Coordinates choose(List<String> all, int[] numericColumns) {
    if (!columns.label().isEmpty() && labelColumn < 0 && columns.role() != Columns.Role.QUERIES) {
      throw new IllegalArgumentException(
          "its format has no column of labels; leave out --label, or save it as CSV");
    }
    List<Integer> selected =
        ColumnRules.select(
            columns,
            all,
            IntStream.of(numericColumns).filter(column -> column != labelColumn).boxed().toList());
    swapped = ColumnNames.longitudeAndLatitude(selected.stream().map(all::get).toList());
    int[] chosen =
        swapped
            ? new int[] {selected.get(1), selected.get(0)}
            : selected.stream().mapToInt(Integer::intValue).toArray();
    if (IntStream.of(chosen).anyMatch(column -> column == labelColumn)) {
      throw new IllegalArgumentException(
          "column '" + columns.label() + "' cannot be both the label and a coordinate");
    }
    if (chosen.length == 0) {
      throw new IllegalArgumentException(
          "it has no column of numbers that is not an id or a label; choose the coordinates with --columns");
    }
    names = IntStream.of(chosen).mapToObj(all::get).toList();
    boolean named = !names.contains("");
    List<String> shown =
        named
            ? names
            : IntStream.of(chosen).mapToObj(column -> Integer.toString(column + 1)).toList();
    note(
        "the coordinates are "
            + (named ? "" : "columns ")
            + (shown.size() <= 8
                ? String.join(", ", shown)
                : shown.get(0) + " .. " + shown.get(shown.size() - 1))
            + " ("
            + chosen.length
            + " of "
            + all.size()
            + ")");
    names = named ? names : List.of();
    return new Coordinates(chosen);
  }

  /** Returns whether longitude came first, and was moved behind latitude. */
  boolean swapped() {
    return swapped;
  }

  List<String> names() {
    return names;
  }

  static IllegalArgumentException cutShort() {
    return new IllegalArgumentException(
        "it is cut short: it holds less than its header promises; copy or export it again");
  }

  static IllegalArgumentException overlong() {
    return new IllegalArgumentException(
        "it holds more than its header says; it is damaged, or in another format");
  }

  private static final class Metered extends FilterInputStream {
    private final LongConsumer meter;

    Metered(InputStream in, LongConsumer meter) {
      super(in);
      this.meter = meter;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      meter.accept(Math.max(0, count));
      return count;
    }
  }
}
