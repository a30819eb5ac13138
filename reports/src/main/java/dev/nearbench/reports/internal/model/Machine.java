package dev.nearbench.reports.internal.model;

import dev.nearbench.internal.backend.BackendName;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The hardware and software that a run was measured on. */
public record Machine(
    String cpu, int threads, long memoryBytes, String os, String jvm, List<Device> devices)
    implements Serializable {

  /**
   * The device behind one backend.
   *
   * @param rates what it was measured to do in a second, if it is no Java backend
   */
  public record Device(
      String backend,
      String name,
      boolean gpu,
      int computeUnits,
      long memoryBytes,
      String driver,
      Map<String, Double> rates)
      implements Serializable {
    public static final String COPY = "copy_bytes";
    public static final String UPLOAD = "upload_bytes";
    public static final String DOWNLOAD = "download_bytes";
    public static final String LAUNCH = "launch_count";
    public static final String MULTIPLY = "float32_multiply_adds";
    public static final String TENSOR = "tensor_multiply_adds";

    /** Returns the rates as data sheets give them, where a multiply-add is two operations. */
    public Map<String, String> ratesInWords() {
      Map<String, String> words = new LinkedHashMap<>();
      rates.forEach(
          (key, rate) ->
              words.put(
                  key.replaceFirst("_.*", ""),
                  key.equals(LAUNCH)
                      ? Formats.number(1e6 / rate) + " µs"
                      : key.endsWith("bytes")
                          ? Formats.number(rate / 1e9) + " GB/s"
                          : Formats.number(2 * rate / 1e12) + " TFLOP/s"));
      return words;
    }
  }

  /** Returns the device of a backend that was usable. */
  public Optional<Device> device(String backend) {
    return devices.stream().filter(device -> device.backend().equals(backend)).findFirst();
  }

  /** Returns whether a backend computes on the host's processor. */
  public boolean onCpu(String backend) {
    return device(backend).filter(device -> !device.gpu()).isPresent();
  }

  /** Returns a backend's name, marked if a reader could mistake it for a GPU. */
  public String label(String backend) {
    return onCpu(backend) && !BackendName.isJava(backend) ? backend + " (CPU device)" : backend;
  }
}
