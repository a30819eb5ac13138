package dev.nearbench.reports.internal.model;

import java.util.List;
import java.util.Optional;

/** The hardware and software that a run was measured on. */
public record Machine(
    String cpu, int threads, long memoryBytes, String os, String jvm, List<Device> devices) {

  /** The device behind one backend. */
  public record Device(
      String backend,
      String name,
      boolean gpu,
      int computeUnits,
      long memoryBytes,
      String driver) {}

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
    return onCpu(backend) && !backend.startsWith("cpu") ? backend + " (CPU device)" : backend;
  }
}
