package dev.nearbench.reports.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * The contents of {@code run.json}: all that is needed to repeat a run.
 *
 * @param study the study as it ran, flags applied
 * @param checksums the SHA-256 of each data file
 * @param libraries what did the work of each rival and plugin, by its algorithm
 * @param cells every cell of the study, in running order
 */
public record RunInfo(
    int format,
    String name,
    String description,
    String started,
    String version,
    String commit,
    List<String> command,
    List<String> jvmOptions,
    JsonNode study,
    long seed,
    Map<String, String> checksums,
    Map<String, Library> libraries,
    Machine machine,
    List<Cell> cells) {
  /** The version of the run folder's format that this release writes. */
  public static final int FORMAT = 1;

  /**
   * An outside library.
   *
   * @param version its name and version
   * @param lacksSimd whether it has SIMD code that could not be used on this machine or JVM
   */
  public record Library(String version, boolean lacksSimd) {}
}
