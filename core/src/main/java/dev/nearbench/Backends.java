package dev.nearbench;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.BackendProvider;
import dev.nearbench.internal.backend.Engines;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.shards.DeviceGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
   * never another in its place. Names joined by {@code +}, and {@code cuda:all} or {@code
   * opencl:all}, open several devices that share each kNN and radius index. The first of them does
   * all other work.
   *
   * @throws IllegalArgumentException if no backend has such a name
   * @throws BackendException if it cannot run on this machine
   */
  public static Backend open(String name, BackendOptions options) {
    status(name).requireUsable();
    List<Engines> opened = new ArrayList<>();
    try {
      for (BackendName device : devicesOf(name)) {
        // Phases are marked on the calling thread alone.
        BackendOptions own = opened.isEmpty() ? options : options.withoutListener();
        opened.add(provider(device.family()).orElseThrow().open(device.ordinal(), own));
      }
    } catch (RuntimeException e) {
      opened.forEach(Engines::close);
      throw e;
    }
    return new StandardBackend(BackendName.canonical(name), opened);
  }

  /**
   * Says whether one backend is usable, without loading any other's driver.
   *
   * @throws IllegalArgumentException if no backend has such a name
   */
  public static BackendStatus status(String name) {
    String canonical = BackendName.canonical(name);
    List<DeviceInfo> devices = new ArrayList<>();
    for (BackendName device : devicesOf(name)) {
      BackendStatus status = status(device);
      if (!status.usable()) {
        return BackendStatus.unusable(canonical, status.problem(), status.fix());
      }
      devices.add(status.requireUsable());
    }
    return BackendStatus.of(
        canonical, BackendName.isGroup(name) ? DeviceGroup.describe(devices) : devices.get(0));
  }

  private static BackendStatus status(BackendName device) {
    List<BackendStatus> found = probe(device.family());
    if (device.ordinal() < found.size()) {
      return found.get(device.ordinal());
    }
    return found.stream().noneMatch(BackendStatus::usable)
        ? found.get(0)
        : BackendStatus.unusable(
            device.toString(),
            "the last " + device.family() + " device is number " + (found.size() - 1),
            "choose a lower number");
  }

  private static List<BackendName> devicesOf(String name) {
    return BackendName.parseAll(name).stream()
        .flatMap(
            each ->
                each.ordinal() == BackendName.ALL
                    ? IntStream.range(0, probe(each.family()).size())
                        .mapToObj(ordinal -> new BackendName(each.family(), ordinal))
                    : Stream.of(each))
        .toList();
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
