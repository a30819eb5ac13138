package dev.nearbench.io.internal.write;

import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.read.FileFormats;
import dev.nearbench.io.internal.read.PointFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A file for an answer, in the format that its name gives. It appears only once it is whole. */
public final class ResultFile {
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
    try (ResultWriter writer = new ResultWriter()) {
      writer.append(tables);
      writer.commit();
    }
  }
}
