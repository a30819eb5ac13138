package dev.nearbench.reports.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * The contents of {@code run.json}: all that is needed to repeat a run.
 *
 * @param study the study as it ran, flags applied
 * @param checksums the SHA-256 of each data file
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
    Machine machine,
    List<Cell> cells) {
  /** The version of the run folder's format that this release writes. */
  public static final int FORMAT = 1;
}
