package dev.nearbench.internal.file;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * The content of a saved index. {@code docs/saving.md} gives the formats.
 *
 * @param arrays the sections that belong to one kind of index, by name
 */
public record IndexFile(
    IndexRecipe recipe,
    Metric metric,
    RowMetadata metadata,
    RowSource rows,
    Map<String, int[]> arrays) {
  /** The sections of a permutation index, which is all that format 1 can hold. */
  public static final String PIVOTS = "pivots";

  public static final String PREFIXES = "prefixes";

  private static final byte[] MAGIC = "NEARBIDX".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 2;
  private static final String FILE_ROWS = "file-rows";
  private static final String PARAMETER = "param.";

  public IndexFile {
    int[] fileRows = metadata.fileRows();
    if (rows.size() == 0
        || (fileRows.length > 0 && fileRows.length != rows.size() + 1)
        || !(metadata.labels().isEmpty()
            || metadata.labels().size() == metadata.fileRow(rows.count()))) {
      throw new IllegalArgumentException(
          "its rows are empty, or do not fit their numbers or labels");
    }
  }

  public void write(Path file) throws IOException {
    Map<String, String> settings =
        new TreeMap<>(
            Map.of(
                "index",
                recipe.index(),
                "metric",
                metric.toString(),
                "dim",
                Integer.toString(rows.dim()),
                "prepared",
                Boolean.toString(rows.prepared())));
    recipe.parameters().forEach((name, value) -> settings.put(PARAMETER + name, value));
    AtomicFiles.write(
        file,
        draft -> {
          try (FileChannel channel =
              FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            ChecksumChannel out = new ChecksumChannel(channel);
            out.write(
                ChecksumChannel.buffer(MAGIC.length + Integer.BYTES)
                    .put(MAGIC)
                    .putInt(VERSION)
                    .array());
            Sections.Writer sections = new Sections.Writer(out);
            sections.lines(
                "settings",
                settings.entrySet().stream()
                    .map(each -> each.getKey() + "=" + each.getValue())
                    .toList());
            sections.lines("names", metadata.names());
            sections.ints(FILE_ROWS, metadata.fileRows());
            sections.lines("labels", metadata.labels());
            sections.rows("rows", rows);
            for (Map.Entry<String, int[]> array : new TreeMap<>(arrays).entrySet()) {
              sections.ints(array.getKey(), array.getValue());
            }
            sections.end();
            channel.force(true);
          }
        });
  }

  /** Reads a file of any released format. Every refusal names the file. */
  public static IndexFile read(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ChecksumChannel in = new ChecksumChannel(channel);
      if (in.remaining() < MAGIC.length + Integer.BYTES
          || !Arrays.equals(in.read(MAGIC.length).array(), MAGIC)) {
        throw new IllegalArgumentException(file + " is not an index that nearbench saved");
      }
      int version = in.read(Integer.BYTES).getInt();
      if (version < 1 || version > VERSION) {
        throw new IllegalArgumentException(
            file
                + " has format "
                + version
                + ", so it is damaged or from a later release; this one reads up to "
                + VERSION);
      }
      if (version == 1) {
        Heap.check("the contents of " + file, (double) channel.size(), "");
      }
      try {
        return version == 1 ? Version1Reader.read(in) : of(Sections.read(file, in));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            file + " is damaged: " + e.getMessage() + "; copy it again, or rebuild it", e);
      }
    }
  }

  /** Returns the indexed points, for building the index again. */
  public Points points() {
    return new SourcePoints(rows, metadata);
  }

  private static IndexFile of(Sections sections) {
    Map<String, String> settings = new TreeMap<>();
    Map<String, String> parameters = new TreeMap<>();
    for (String line : sections.lines("settings")) {
      String name = line.substring(0, Math.max(0, line.indexOf('=')));
      (name.startsWith(PARAMETER) ? parameters : settings)
          .put(name.replace(PARAMETER, ""), line.substring(line.indexOf('=') + 1));
    }
    RowSource rows =
        sections.rows(
            "rows",
            Integer.parseInt(settings.getOrDefault("dim", "0")),
            Boolean.parseBoolean(settings.get("prepared")));
    Map<String, int[]> arrays = new TreeMap<>(sections.intArrays());
    arrays.remove(FILE_ROWS);
    RowMetadata metadata =
        new RowMetadata(
            sections.lines("names"), sections.ints(FILE_ROWS), sections.lines("labels"));
    return new IndexFile(
        new IndexRecipe(settings.getOrDefault("index", ""), parameters),
        Metric.parse(settings.getOrDefault("metric", "")),
        metadata,
        rows,
        arrays);
  }
}
