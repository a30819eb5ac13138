package dev.nearbench.bench;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.conformance.internal.ConformanceTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a test may use on this machine. */
final class Available {
  private Available() {}

  /** Links a folder of the real data into a test's own, or skips the test. */
  static void linkData(Path folder, String link, String name) throws IOException {
    String data = System.getProperty("nearbench.data", "");
    ConformanceTests.need("data", !data.isEmpty(), "-Dnearbench.data names no folder of real data");
    Files.createSymbolicLink(folder.resolve(link), Path.of(data, name).toAbsolutePath());
  }

  static List<String> backends() {
    return Backends.list().stream().filter(BackendStatus::usable).map(BackendStatus::name).toList();
  }

  static void needPython() {
    ConformanceTests.need(
        "python",
        System.getenv("NEARBENCH_PYTHON") != null,
        "NEARBENCH_PYTHON names no Python with SciPy, scikit-learn, FAISS and hnswlib");
  }

  static void needOpenCl() {
    BackendStatus status = Backends.status("opencl");
    ConformanceTests.need("opencl", status.usable(), status.toString());
  }
}
