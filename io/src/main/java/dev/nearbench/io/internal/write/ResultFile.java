package dev.nearbench.io.internal.write;

import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.read.FileFormats;
import dev.nearbench.io.internal.read.PointFile;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A file for an answer, in the format that its name gives. It appears only once it is whole. */
public final class ResultFile {
  /** More links than this in a row are a cycle, which opening the file then reports. */
  private static final int MAX_LINKS = 40;

  private ResultFile() {}

  /** Refuses, before any work is done, a file that cannot or must not be written. */
  public static void check(String flag, Path file, List<Path> others) throws IOException {
    if (Files.isDirectory(file)
        || !Files.isDirectory(Objects.requireNonNull(file.toAbsolutePath().getParent()))) {
      throw new IllegalArgumentException(
          flag + " is " + file + "; name a file in a folder that exists");
    }
    for (Path other : others) {
      if (file.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize())
          || (Files.exists(file) && Files.exists(other) && Files.isSameFile(file, other))) {
        throw new IllegalArgumentException(flag + " would overwrite " + other);
      }
    }
  }

  /** Refuses a name that promises a format in which results are not written. */
  public static void checkAnswerFormat(String what, Path file) {
    if (!Set.of("npy", "ivecs").contains(PointFile.suffix(file)) && FileFormats.isBinary(file)) {
      throw new IllegalArgumentException(
          what + " is " + file + "; results are written as CSV, .npy or .ivecs");
    }
  }

  /** Returns whether a result with this name is written as CSV. */
  public static boolean isCsv(Path file) {
    return !Set.of("npy", "ivecs", "fvecs").contains(PointFile.suffix(file));
  }

  public static void checkDistancesFormat(String what, Path file) {
    Spelling.oneOf("format of " + what, PointFile.suffix(file), List.of("npy", "fvecs"));
  }

  public static void checkPointsFormat(String what, Path file) {
    Spelling.oneOf("format of " + what, PointFile.suffix(file), List.of("csv", "npy", "fvecs"));
  }

  /** Writes the answers of one command, and replaces no file unless all of them can be written. */
  public static void write(Map<Path, ResultTable> tables) throws IOException {
    try (AtomicFiles files = new AtomicFiles()) {
      List<Path> streams = new ArrayList<>();
      for (Map.Entry<Path, ResultTable> each : tables.entrySet()) {
        Optional<Path> replaced = replaceable(each.getKey());
        if (replaced.isPresent()) {
          files.add(replaced.get(), draft -> write(each.getValue(), each.getKey(), draft));
        } else {
          streams.add(each.getKey());
        }
      }
      for (Path stream : streams) {
        try {
          write(Objects.requireNonNull(tables.get(stream)), stream, stream);
        } catch (IOException e) {
          throw AtomicFiles.naming(stream, e);
        }
      }
      files.commit();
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

  /** Writes to {@code target} in the format that {@code name} gives. */
  private static void write(ResultTable table, Path name, Path target) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(target), 1 << 16))) {
      switch (PointFile.suffix(name)) {
        case "npy" -> table.writeNpy(out);
        case "ivecs", "fvecs" -> table.writeVecs(out);
        default -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          table.writeCsv(text);
          text.flush();
        }
      }
    }
  }
}
