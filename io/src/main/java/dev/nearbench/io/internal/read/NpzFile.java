package dev.nearbench.io.internal.read;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the points among the arrays that {@code numpy.savez} put in an archive. */
final class NpzFile {
  private final ZipFile zip;

  /** The arrays that can be read, by name. Scalars and pickled objects are not among them. */
  private final Map<String, NpyHeader> headers = new LinkedHashMap<>();

  private final Map<String, IllegalArgumentException> unreadable = new LinkedHashMap<>();

  private NpzFile(ZipFile zip) throws IOException {
    this.zip = zip;
    for (ZipEntry entry : Collections.list(zip.entries())) {
      if (entry.getName().endsWith(".npy")) {
        String name = entry.getName().replaceFirst("\\.npy$", "");
        try (DataInputStream in = new DataInputStream(zip.getInputStream(entry))) {
          headers.put(name, NpyHeader.read(in));
        } catch (IllegalArgumentException e) {
          unreadable.put(name, e);
        }
      }
    }
  }

  /** Reads the points, which are the array {@code dataset} if there is one. */
  static Coordinates read(ReadContext context, String dataset) throws IOException {
    try (ZipFile zip = Libraries.decoding(() -> new ZipFile(context.file().toFile()))) {
      NpzFile file = new NpzFile(zip);
      return file.read(context, file.pick(context.columns(), dataset));
    }
  }

  private List<String> pick(Columns columns, String dataset) {
    List<String> named = columns.names().stream().filter(this::has).distinct().toList();
    if (!named.isEmpty()) {
      return named;
    }
    Optional<String> usual = Stream.of(dataset, "points").filter(this::has).findFirst();
    if (usual.isPresent()) {
      return List.of(usual.get());
    }
    List<String> all =
        headers.keySet().stream().filter(name -> !name.equals(columns.label())).toList();
    List<String> tables = all.stream().filter(name -> !isColumn(name)).toList();
    long rows = all.stream().mapToLong(name -> header(name).rows()).max().orElse(0);
    List<String> candidates = tables.isEmpty() ? all : tables;
    if (candidates.isEmpty()) {
      throw unreadable.values().stream()
          .findFirst()
          .orElse(new IllegalArgumentException("it holds no array; write it with numpy.savez"));
    }
    List<String> axes = Field.namedAxes(all.stream().filter(this::isColumn).toList());
    if ((tables.isEmpty() || (tables.size() == 1 && axes.isEmpty()))
        && candidates.stream().allMatch(name -> header(name).rows() == rows)) {
      return candidates;
    }
    throw Field.ambiguous(
        Stream.concat(axes.stream(), (axes.isEmpty() && tables.size() < 2 ? all : tables).stream())
            .toList());
  }

  private Coordinates read(ReadContext context, List<String> picked) throws IOException {
    List<String> names = new ArrayList<>(picked);
    if (has(context.columns().label()) && !names.contains(context.columns().label())) {
      names.add(context.columns().label());
    }
    if (picked.size() == 1 && headers.size() > 1) {
      context.note("the points are in the array '" + picked.get(0) + "'");
    }
    boolean unnamed = names.size() == 1 && !context.columns().names().contains(names.get(0));
    List<NpyFile.Array> arrays = new ArrayList<>();
    List<CRC32> checksums = new ArrayList<>();
    for (String name : names) {
      if (header(name).rows() != header(names.get(0)).rows()) {
        throw new IllegalArgumentException(
            "its arrays '" + names.get(0) + "' and '" + name + "' differ in length");
      }
      CRC32 checksum = new CRC32();
      checksums.add(checksum);
      arrays.add(
          new NpyFile.Array(unnamed ? "" : name, header(name), values(context, name, checksum)));
    }
    Coordinates points = NpyFile.read(context, arrays);
    for (int i = 0; i < names.size(); i++) {
      if (checksums.get(i).getValue() != entry(names.get(i)).getCrc()) {
        throw Libraries.damaged();
      }
    }
    return points;
  }

  /** Opens an array's values. The archive closes the stream, but does not check its checksum. */
  private DataInputStream values(ReadContext context, String name, CRC32 checksum)
      throws IOException {
    ZipEntry entry = entry(name);
    if (entry.getSize() / FileBytes.MAX_DEFLATE_RATIO > context.size()) {
      throw ReadContext.cutShort();
    }
    header(name).checkLength(entry.getSize());
    DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new CheckedInputStream(zip.getInputStream(entry), checksum), 1 << 16));
    in.skipNBytes(header(name).bytes());
    return in;
  }

  private boolean has(String name) {
    return headers.containsKey(name) || unreadable.containsKey(name);
  }

  private boolean isColumn(String name) {
    return !header(name).isRecords() && header(name).rowShape().isEmpty();
  }

  private NpyHeader header(String name) {
    IllegalArgumentException fault = unreadable.get(name);
    if (fault != null) {
      throw new IllegalArgumentException("array '" + name + "': " + fault.getMessage(), fault);
    }
    return Objects.requireNonNull(headers.get(name));
  }

  private ZipEntry entry(String name) {
    return zip.getEntry(name + ".npy");
  }
}
