package dev.nearbench.bench.internal.output;

import dev.nearbench.bench.internal.input.PointFile;
import dev.nearbench.internal.WholeFiles;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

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

  public static void write(Path file, Answer answer) throws IOException {
    WholeFiles.Draft content =
        path -> {
          try (DataOutputStream out =
              new DataOutputStream(
                  new BufferedOutputStream(Files.newOutputStream(path), 1 << 16))) {
            switch (PointFile.suffix(file)) {
              case "npy" -> answer.writeNpy(out);
              case "ivecs", "fvecs" -> answer.writeVecs(out);
              default -> {
                Writer text =
                    new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
                answer.writeCsv(text);
                text.flush();
              }
            }
          }
        };
    if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)
        || Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      WholeFiles.write(file, content);
    } else {
      // A link or a device, such as /dev/stdout, must be written through rather than replaced.
      content.write(file);
    }
  }
}
