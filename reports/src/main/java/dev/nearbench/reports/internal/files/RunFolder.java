package dev.nearbench.reports.internal.files;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A run on disk: {@code run.json}, and one file for each cell that has ended. */
public record RunFolder(Path path) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  /** Returns whether a run was started here. */
  public boolean holdsRun() {
    return Files.exists(path.resolve("run.json"));
  }

  public void save(RunInfo info) throws IOException {
    write(path.resolve("run.json"), info);
  }

  /** Saves the result of the cell at a position of {@link RunInfo#cells}. */
  public void save(int position, CellResult result) throws IOException {
    write(cellFile("cells", position, ".json"), result);
  }

  /** Returns the path of one of a cell's files, in a folder of the run. */
  public Path cellFile(String folder, int position, String suffix) {
    return path.resolve(folder).resolve(String.format(Locale.ROOT, "%04d%s", position + 1, suffix));
  }

  public RunInfo info() throws IOException {
    if (!holdsRun()) {
      throw new IllegalArgumentException(path + " is not a run's folder: it has no run.json");
    }
    Path file = path.resolve("run.json");
    int format = read(file, JsonNode.class).path("format").asInt();
    if (format > RunInfo.FORMAT) {
      throw new IllegalArgumentException(
          file + " has format " + format + "; open it with a later release of nearbench");
    }
    return read(file, RunInfo.class);
  }

  /** Returns a cell's result, if the cell has ended. */
  public Optional<CellResult> result(int position) throws IOException {
    Path file = cellFile("cells", position, ".json");
    return Files.exists(file) ? Optional.of(read(file, CellResult.class)) : Optional.empty();
  }

  /** Reads the run, which is named after its folder. */
  public Run load() throws IOException {
    RunInfo info = info();
    List<CellResult> results = new ArrayList<>();
    for (int position = 0; position < info.cells().size(); position++) {
      result(position).ifPresent(results::add);
    }
    return new Run(String.valueOf(path.toRealPath().getFileName()), info, results);
  }

  private static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      JsonNode tree = JSON.readValue(file.toFile(), ObjectNode.class);
      // The format lets a result leave these out.
      if (type == CellResult.class) {
        tree.withObjectProperty("measures");
      }
      return JSON.treeToValue(tree, type);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          file
              + " is damaged ("
              + e.getOriginalMessage()
              + ")"
              + (type == CellResult.class
                  ? "; delete it, and --resume measures that cell again"
                  : ""),
          e);
    }
  }

  /** Writes by renaming, so that a killed run leaves no half of a file. */
  private static void write(Path file, Object value) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    Files.createDirectories(partial.toAbsolutePath().getParent());
    JSON.writeValue(partial.toFile(), value);
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
