package dev.nearbench;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a backend can run on this machine and, if not, why and what to do about it. */
public final class BackendStatus {
  private final String name;
  private final @Nullable DeviceInfo device;
  private final String problem;
  private final String fix;

  private BackendStatus(String name, @Nullable DeviceInfo device, String problem, String fix) {
    this.name = name;
    this.device = device;
    this.problem = problem;
    this.fix = fix;
  }

  /** Returns the status of a backend that can be opened. */
  public static BackendStatus of(String name, DeviceInfo device) {
    return new BackendStatus(name, device, "", "");
  }

  /** Returns the status of a backend that cannot be opened. */
  public static BackendStatus unusable(String name, String problem, String fix) {
    return new BackendStatus(name, null, problem, fix);
  }

  /** Returns the name to open the backend by. */
  public String name() {
    return name;
  }

  /** Returns whether the backend can be opened. */
  public boolean usable() {
    return device != null;
  }

  /** Returns the device of a usable backend. */
  public Optional<DeviceInfo> device() {
    return Optional.ofNullable(device);
  }

  /** Returns one line on why the backend is not usable, or an empty string. */
  public String problem() {
    return problem;
  }

  /** Returns what would make the backend usable, or an empty string. */
  public String fix() {
    return fix;
  }

  /**
   * Returns the device.
   *
   * @throws BackendException with the problem and the fix, if the backend is not usable
   */
  public DeviceInfo requireUsable() {
    return device().orElseThrow(() -> new BackendException(toString()));
  }

  @Override
  public String toString() {
    return device != null
        ? name + ": " + device.name()
        : name + " is not usable: " + problem + ". Fix: " + fix;
  }
}
