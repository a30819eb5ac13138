package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mesa's rusticl on llvmpipe, which flushes subnormals, has no float64, and cuts long loops short.
 */
class MesaIT {
  private static final Path DRIVER = Path.of("/etc/OpenCL/vendors/rusticl.icd");

  @TempDir Path folder;

  private Map<String, String> environment;

  @BeforeEach
  void chooseDriver() throws IOException {
    ConformanceTests.need("mesa", Files.exists(DRIVER), DRIVER + " is not installed");
    Path vendors = Files.createDirectory(folder.resolve("vendors"));
    Files.copy(DRIVER, vendors.resolve("rusticl.icd"));
    // Mesa 22 knows only the last of these.
    environment =
        new HashMap<>(
            Map.of(
                "OCL_ICD_VENDORS", vendors.toString(), "RUSTICL_ENABLE", "llvmpipe", "LP_CL", "1"));
  }

  @Test
  void aShortSearchIsRightAndOneThatTheDriverWouldCutShortIsRefused() throws Exception {
    Files.writeString(folder.resolve("short.csv"), "1,0\n0,2\n3,1\n");
    String search = " -k 1 --backend opencl --algorithm brute-force-merge";
    assertThat(Launched.in(folder, environment, "knn short.csv --metric cosine" + search).output())
        .isEqualTo(
            Launched.in(folder, "knn short.csv --metric cosine -k 1 --backend cpu-serial")
                .output());

    Files.write(
        folder.resolve("long.csv"), List.of("1" + ",1".repeat(15_999), "2" + ",2".repeat(15_999)));
    Launched refused = Launched.in(folder, environment, "knn long.csv" + search);
    assertThat(refused.err()).contains("llvmpipe", "65,535 iterations");
    assertThat(refused.out()).isEmpty();
  }

  @Test
  void aDriverWithoutADeviceIsNotCalledMissing() throws Exception {
    environment.keySet().retainAll(List.of("OCL_ICD_VENDORS"));
    assertThat(Launched.in(folder, environment, "devices").output())
        .contains("installed, but offer no device: rusticl");
  }
}
