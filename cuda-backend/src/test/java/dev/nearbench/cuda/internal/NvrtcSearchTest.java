package dev.nearbench.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvrtcSearchTest {
  @TempDir Path folder;

  @Test
  void aChosenFolderComesBeforeAToolkitWhateverTheirVersions() throws IOException {
    Path chosen = touch("chosen/libnvrtc.so.12");
    touch("toolkit/lib64/libnvrtc.so");
    Path installed = touch("toolkit/lib64/libnvrtc.so.13");
    assertThat(search(false, "chosen", "toolkit").candidates())
        .containsExactly(
            chosen.toString(), installed.toString(), "libnvrtc.so.13", "libnvrtc.so.12");
  }

  @Test
  void windowsToolkitsAndCondaAreFoundWithTheirBuiltins() throws IOException {
    Path toolkit = touch("cuda13/bin/x64/nvrtc64_130_0.dll");
    Path builtins = touch("cuda13/bin/x64/nvrtc-builtins64_130.dll");
    Path conda = touch("conda/Library/bin/nvrtc64_120_0.dll");
    NvrtcSearch search = search(true, "cuda13", "conda");
    assertThat(search.candidates()).startsWith(toolkit.toString(), conda.toString());
    assertThat(search.builtinsBeside(toolkit)).containsExactly(builtins);
  }

  @Test
  void aCopyThatIsBrokenOrDoesNotSuitIsPassedOver() throws IOException {
    NvrtcSearch standard = NvrtcSearch.standard();
    Optional<Nvrtc> real =
        standard.candidates().stream().flatMap(library -> Nvrtc.load(library).stream()).findFirst();
    ConformanceTests.need("nvrtc", real.isPresent(), "NVRTC was not found");
    Path broken = touch("broken/libnvrtc.so.13").getParent();
    NvrtcSearch search =
        new NvrtcSearch(
            Stream.concat(Stream.of(broken), standard.homes().stream()).toList(),
            standard.windows());
    assertThat(search.choose(90, 13).version()).isEqualTo(real.orElseThrow().version());
    assertThatThrownBy(() -> search.choose(90, 11))
        .hasMessageContaining("cannot compile for sm_90 under a CUDA 11 driver");
  }

  private NvrtcSearch search(boolean windows, String... homes) {
    return new NvrtcSearch(Stream.of(homes).map(folder::resolve).toList(), windows);
  }

  private Path touch(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.createFile(folder.resolve(name));
  }
}
