package dev.nearbench;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.BackendProvider;
import dev.nearbench.internal.backend.StandardBackend;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds and opens the backends whose modules are on the class path. */
public final class Backends {

  private Backends() {}

  /** Returns {@link #best(BackendOptions)} with the default options. */
  public static Backend best() {
    return best(BackendOptions.defaults());
  }

  /** Opens the first usable of CUDA, an OpenCL GPU and {@code cpu-parallel}. */
  public static Backend best(BackendOptions options) {
    for (String family : List.of("cuda", "opencl")) {
      for (BackendStatus status : probe(family)) {
        if (status.device().filter(DeviceInfo::gpu).isPresent()) {
          return open(status.name(), options);
        }
      }
    }
    return open("cpu-parallel", options);
  }

  /** Returns {@link #open(String, BackendOptions)} with the default options. */
  public static Backend open(String name) {
    return open(name, BackendOptions.defaults());
  }

  /**
   * Opens {@code cpu-serial}, {@code cpu-parallel}, {@code opencl[:N]} or {@code cuda[:N]}, and
   * never another in its place.
   *
   * @throws IllegalArgumentException if no backend has such a name
   * @throws BackendException if it cannot run on this machine
   */
  public static Backend open(String name, BackendOptions options) {
    status(name).requireUsable();
    BackendName parsed = BackendName.parse(name);
    return new StandardBackend(
        parsed.toString(), provider(parsed.family()).orElseThrow().open(parsed.ordinal(), options));
  }

  /**
   * Says whether one backend is usable, without loading any other's driver.
   *
   * @throws IllegalArgumentException if no backend has such a name
   */
  public static BackendStatus status(String name) {
    BackendName parsed = BackendName.parse(name);
    List<BackendStatus> found = probe(parsed.family());
    if (parsed.ordinal() < found.size()) {
      return found.get(parsed.ordinal());
    }
    return found.stream().noneMatch(BackendStatus::usable)
        ? found.get(0)
        : BackendStatus.unusable(
            name,
            "the last " + parsed.family() + " device is number " + (found.size() - 1),
            "choose a lower number");
  }

  /** Lists every device of every backend, and each backend that has none, GPUs first. */
  public static List<BackendStatus> list() {
    return BackendName.FAMILIES.stream().flatMap(family -> probe(family).stream()).toList();
  }

  private static List<BackendStatus> probe(String family) {
    String module = BackendName.isJava(family) ? "cpu-baseline" : family + "-backend";
    return provider(family)
        .map(BackendProvider::probe)
        .orElse(
            List.of(
                BackendStatus.unusable(
                    family,
                    "its module is not on the class path",
                    "add the dependency dev.nearbench:" + module)));
  }

  private static Optional<BackendProvider> provider(String family) {
    return ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.family().equals(family))
        .findFirst();
  }
}
