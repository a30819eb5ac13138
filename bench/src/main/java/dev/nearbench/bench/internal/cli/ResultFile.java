package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.nearbench.internal.WholeFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Where a command's CSV goes: standard output, or a file that appears only once it is whole. */
final class ResultFile {
  private ResultFile() {}

  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** Refuses, before any work is done, a file that cannot or must not be written. */
  static void check(String flag, Path file, List<Path> inputs) throws IOException {
    if (Files.isDirectory(file)
        || !Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent()))) {
      throw new IllegalArgumentException(
          flag + " is " + file + "; name a file in a folder that exists");
    }
    for (Path input : inputs) {
      if (Files.exists(file) && Files.isSameFile(file, input)) {
        throw new IllegalArgumentException(flag + " would overwrite the input " + input);
      }
    }
  }

  static void write(Path file, Content content) throws IOException {
    WholeFiles.Draft text =
        path -> {
          try (Writer out = Files.newBufferedWriter(path)) {
            content.writeTo(out);
          }
        };
    if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)
        || Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      WholeFiles.write(file, text);
    } else {
      // A link or a device, such as /dev/stdout, must be written through rather than replaced.
      text.write(file);
    }
  }
}
