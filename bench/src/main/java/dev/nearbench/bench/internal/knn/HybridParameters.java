package dev.nearbench.bench.internal.knn;

import dev.nearbench.BackendOptions;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.devices.ChunkQueue;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parameters of construction on several backends at once. */
final class HybridParameters {

  static final String OFF = "off";
  static final Parameter CPU_SHARE =
      new Parameter(
          "cpu-share",
          Parameter.Role.DEVICE,
          OFF,
          "hybrid construction: the CPU's per cent of the rows, or auto for one queue",
          HybridParameters::checkShare);
  static final Parameter CHUNK =
      Parameter.count(
          "chunk",
          Parameter.Role.DEVICE,
          ChunkQueue.DEFAULT_CHUNK,
          "the rows that hybrid construction deals out at a time");
  static final Parameter CPU_THREADS =
      Parameter.automatic(
          "cpu-threads",
          Parameter.Role.DEVICE,
          "the CPU's threads in hybrid construction; auto is all",
          value ->
              Integer.toString(
                  BackendOptions.defaults()
                      .withThreads(Quantities.count("cpu-threads", value))
                      .threads()));
  static final Parameter DEVICES =
      new Parameter(
          "devices",
          Parameter.Role.DEVICE,
          OFF,
          "further devices for hybrid construction, as in cuda:1+cuda:2",
          value ->
              value.equals(OFF)
                  ? value
                  : Stream.of(value.split("\\+", -1))
                      .map(name -> BackendName.parse(name).toString())
                      .collect(Collectors.joining("+")));

  static final List<Parameter> ALL = List.of(CPU_SHARE, CPU_THREADS, CHUNK, DEVICES);

  private HybridParameters() {}

  private static String checkShare(String value) {
    if (!value.matches("off|auto|100|[1-9]?\\d")) {
      throw new IllegalArgumentException(
          "cpu-share is '" + value + "'; use off, auto, or a whole per cent from 0 to 100");
    }
    return value;
  }
}
