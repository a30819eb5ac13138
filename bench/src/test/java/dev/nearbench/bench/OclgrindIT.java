package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The portable kernels in a simulator that reports races and accesses out of bounds. */
class OclgrindIT {
  private static final Path DRIVER = Path.of("/usr/lib/oclgrind/liboclgrind-rt-icd.so");

  @TempDir Path folder;

  @Test
  void theTourIsClean() throws Exception {
    ConformanceTests.need("oclgrind", Files.exists(DRIVER), DRIVER + " is not installed");
    Path vendors = Files.createDirectory(folder.resolve("vendors"));
    Files.writeString(vendors.resolve("oclgrind.icd"), DRIVER + "\n");
    Launched run =
        Launched.in(
            folder,
            Map.of(
                "OCL_ICD_VENDORS", vendors.toString(),
                "NEARBENCH_CACHE", "cache",
                "OCLGRIND_DATA_RACES", "1",
                "OCLGRIND_MAX_WGSIZE", "64",
                "OCLGRIND_LOG", "findings",
                // Optimising and inlining make intrinsics that it cannot run.
                "OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable -Dalways_inline=unused"),
            "verify --backend opencl --only tour");
    assertThat(run.output()).contains("passed on Oclgrind");
    assertThat(folder.resolve("findings")).content().isBlank();
  }
}
