package dev.nearbench.reports.internal.files;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A run on disk: {@code run.json}, and one file for each cell that has ended. */
public record RunFolder(Path path) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.INDENT_OUTPUT);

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
    return path.resolve(folder).resolve(RunReader.fileStem(position) + suffix);
  }

  /** Returns the runs that lie directly in a folder, by name. */
  public static List<RunFolder> within(Path folder) throws IOException {
    try (Stream<Path> children = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return children.sorted().map(RunFolder::new).filter(RunFolder::holdsRun).toList();
    }
  }

  public RunInfo info() throws IOException {
    return reader().info();
  }

  /** Returns a cell's result, if the cell has ended. */
  public Optional<CellResult> result(int position) throws IOException {
    return reader().result(position);
  }

  /** Reads the run, which is named after its folder. */
  public Run load() throws IOException {
    return reader().load(Files.exists(path) ? String.valueOf(path.toRealPath().getFileName()) : "");
  }

  private RunReader reader() {
    return new RunReader(
        path,
        file ->
            Files.isRegularFile(path.resolve(file))
                ? Optional.of(Files.newInputStream(path.resolve(file)))
                : Optional.empty());
  }

  private static void write(Path file, Object value) throws IOException {
    AtomicFiles.writeInFolder(file, draft -> JSON.writeValue(draft.toFile(), value));
  }
}
