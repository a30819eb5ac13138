package dev.nearbench.reports.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.nearbench.internal.AtomicFiles;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Fills templates, which escape all that they are given. */
final class Pages {
  private Pages() {}

  /** Writes a folder's {@code index.html}. */
  static Path write(String name, Map<String, Object> model, Path folder) throws IOException {
    try (Reader template = template(name)) {
      String page =
          Mustache.compiler().withLoader(Pages::template).compile(template).execute(model);
      return AtomicFiles.writeInFolder(
          folder.resolve("index.html"), draft -> Files.writeString(draft, page));
    }
  }

  /** Returns whether a folder has a page that nearbench did not write. */
  static boolean hasForeignPage(Path folder) throws IOException {
    Path page = folder.resolve("index.html");
    return Files.exists(page)
        && !Files.readString(page, StandardCharsets.ISO_8859_1).contains("<title>nearbench: ");
  }

  private static Reader template(String name) {
    return new InputStreamReader(
        Objects.requireNonNull(Pages.class.getResourceAsStream(name + ".mustache")), UTF_8);
  }
}
