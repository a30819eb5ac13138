package dev.nearbench.io.internal.write;

import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.io.internal.read.PointFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Writes the answers of one command part by part. No file appears until all are whole. */
public final class ResultWriter implements AutoCloseable {
  /** More links than this in a row are a cycle, which opening the file then reports. */
  private static final int MAX_LINKS = 40;

  private final AtomicFiles drafts = new AtomicFiles();
  private final Map<Path, OutputStream> open = new LinkedHashMap<>();

  /** Adds the next part of each file, in the format that its name gives. */
  public void append(Map<Path, ResultTable> tables) throws IOException {
    List<Path> streams = new ArrayList<>();
    for (Path name : tables.keySet()) {
      Optional<Path> replaced = replaceable(name);
      if (replaced.isEmpty()) {
        streams.add(name);
        continue;
      }
      if (!open.containsKey(name)) {
        drafts.add(replaced.get(), draft -> open(name, draft));
      }
      append(name, Objects.requireNonNull(tables.get(name)));
    }
    // What goes down a pipe cannot be taken back, so it goes last.
    for (Path name : streams) {
      append(name, Objects.requireNonNull(tables.get(name)));
    }
  }

  public void commit() throws IOException {
    for (Map.Entry<Path, OutputStream> each : open.entrySet()) {
      try {
        each.getValue().close();
      } catch (IOException e) {
        throw AtomicFiles.naming(each.getKey(), e);
      }
    }
    drafts.commit();
  }

  /** Deletes the files that were not committed. */
  @Override
  public void close() throws IOException {
    try (drafts) {
      for (OutputStream out : open.values()) {
        out.close();
      }
    }
  }

  /**
   * Returns the ordinary file that a name stands for, behind any links. A pipe or a device has
   * none, and neither has a name such as /dev/stdout, whose file is open already.
   */
  private static Optional<Path> replaceable(Path name) throws IOException {
    Path file = name;
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
      if (folder.startsWith("/proc") || links == MAX_LINKS) {
        return Optional.empty();
      }
      file = folder.resolve(Files.readSymbolicLink(file));
    }
    return Files.notExists(file) || Files.isRegularFile(file)
        ? Optional.of(file)
        : Optional.empty();
  }

  private void open(Path name, Path target) throws IOException {
    open.put(name, Files.newOutputStream(target));
  }

  private void append(Path name, ResultTable table) throws IOException {
    try {
      if (!open.containsKey(name)) {
        open(name, name);
      }
      OutputStream out = Objects.requireNonNull(open.get(name));
      table.write(PointFile.suffix(name), out);
    } catch (IOException e) {
      throw AtomicFiles.naming(name, e);
    }
  }
}
