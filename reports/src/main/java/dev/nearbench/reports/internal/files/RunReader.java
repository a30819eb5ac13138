package dev.nearbench.reports.internal.files;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Reads a run's files, from a folder or a jar.
 *
 * @param folder what messages call the folder
 */
public record RunReader(Path folder, Source source) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  /** Opens a file of the run, if it exists. */
  @FunctionalInterface
  public interface Source {
    Optional<InputStream> open(String file) throws IOException;
  }

  /** Returns what the files of the cell at a position are called. */
  static String fileStem(int position) {
    return String.format(Locale.ROOT, "%04d", position + 1);
  }

  public Run load(String name) throws IOException {
    RunInfo info = info();
    List<CellResult> results = new ArrayList<>();
    for (int position = 0; position < info.cells().size(); position++) {
      result(position).ifPresent(results::add);
    }
    return new Run(name, info, results);
  }

  RunInfo info() throws IOException {
    Consumer<ObjectNode> fillDefaults =
        tree -> {
          int format = tree.path("format").asInt();
          if (format > RunInfo.FORMAT) {
            throw new IllegalArgumentException(
                folder.resolve("run.json")
                    + " has format "
                    + format
                    + "; open it with a later release of nearbench");
          }
          tree.withObjectProperty("libraries");
          tree.path("machine")
              .path("devices")
              .valueStream()
              .filter(JsonNode::isObject)
              .forEach(device -> device.withObjectProperty("rates"));
        };
    return read("run.json", RunInfo.class, fillDefaults, "")
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    folder + " is not a run's folder: it has no run.json"));
  }

  Optional<CellResult> result(int position) throws IOException {
    return read(
        "cells/" + fileStem(position) + ".json",
        CellResult.class,
        tree -> tree.withObjectProperty("measures"),
        "; delete it, and --resume measures that cell again");
  }

  /** {@code fillDefaults} adds the properties that the format lets a file leave out. */
  private <T> Optional<T> read(
      String file, Class<T> type, Consumer<ObjectNode> fillDefaults, String remedy)
      throws IOException {
    Optional<InputStream> opened = source.open(file);
    if (opened.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = opened.get()) {
      ObjectNode tree = JSON.readValue(in, ObjectNode.class);
      fillDefaults.accept(tree);
      return Optional.of(JSON.treeToValue(tree, type));
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          folder.resolve(file) + " is damaged (" + e.getOriginalMessage() + ")" + remedy, e);
    }
  }
}
