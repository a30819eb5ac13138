package dev.nearbench.cuda.internal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.nearbench.BackendException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds the installed copies of NVRTC. Each is loaded by its absolute path: given only a name, JNA
 * prefers any {@code libnvrtc.so} to the versioned file in a folder that comes earlier.
 *
 * @param homes the folders to look in, by preference
 */
record NvrtcSearch(List<Path> homes, boolean windows) {
  /** Where toolkits and conda keep libraries. CUDA 13 on Windows uses {@code bin/x64}. */
  private static final List<String> LIBRARY_FOLDERS =
      List.of("", "lib64", "lib", "bin/x64", "bin", "Library/bin/x64", "Library/bin");

  private static final List<Integer> MAJOR_VERSIONS = List.of(13, 12);

  /** JNA unloads a library once nothing refers to it. */
  private static final Map<Path, NativeLibrary> BUILTINS = new ConcurrentHashMap<>();

  /** Looks in {@code NEARBENCH_NVRTC} first, and then in the usual homes of CUDA. */
  static NvrtcSearch standard() {
    return new NvrtcSearch(
        Stream.concat(
                Stream.of("NEARBENCH_NVRTC", "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")
                    .map(System::getenv)
                    .filter(Objects::nonNull)
                    .filter(home -> !home.isEmpty()),
                Stream.of("/usr/local/cuda"))
            .map(Path::of)
            .toList(),
        Platform.isWindows());
  }

  /**
   * Returns the first copy that suits a card and a driver.
   *
   * @throws BackendException if there is none
   */
  Nvrtc choose(int capability, int driverMajor) {
    Set<String> unsuitable = new LinkedHashSet<>();
    for (String library : candidates()) {
      Optional<Nvrtc> loaded = load(library);
      if (loaded.isPresent() && loaded.get().suits(capability, driverMajor)) {
        return loaded.get();
      }
      loaded.ifPresent(nvrtc -> unsuitable.add(nvrtc.version()));
    }
    throw new BackendException(
        unsuitable.isEmpty()
            ? "the run-time compiler NVRTC was not found"
            : "NVRTC %s cannot compile for sm_%s under a CUDA %s driver"
                .formatted(String.join(" and ", unsuitable), capability, driverMajor));
  }

  /** Returns the files in the homes, and then bare names for the system's library path. */
  List<String> candidates() {
    List<String> names =
        MAJOR_VERSIONS.stream()
            .map(major -> windows ? "nvrtc64_" + major + "0_0.dll" : "libnvrtc.so." + major)
            .toList();
    Stream<String> files =
        homes.stream()
            .flatMap(home -> LIBRARY_FOLDERS.stream().map(home.toAbsolutePath()::resolve))
            .flatMap(folder -> names.stream().map(folder::resolve))
            .filter(Files::isRegularFile)
            .map(Path::toString);
    return Stream.concat(files, names.stream()).toList();
  }

  /** Returns the libraries of built-in functions that lie beside a copy of NVRTC. */
  List<Path> builtinsBeside(Path library) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            Objects.requireNonNull(library.getParent()),
            windows ? "nvrtc-builtins64_*.dll" : "libnvrtc-builtins.so.*")) {
      files.forEach(found::add);
    }
    return found;
  }

  /**
   * NVRTC loads its built-in functions by name when it first compiles. That finds them outside the
   * system's library path only if they are loaded already.
   */
  private Optional<Nvrtc> load(String library) {
    try {
      if (Path.of(library).isAbsolute()) {
        for (Path builtins : builtinsBeside(Path.of(library))) {
          BUILTINS.computeIfAbsent(builtins, file -> NativeLibrary.getInstance(file.toString()));
        }
      }
    } catch (IOException | UnsatisfiedLinkError e) {
      return Optional.empty();
    }
    return Nvrtc.load(library);
  }
}
