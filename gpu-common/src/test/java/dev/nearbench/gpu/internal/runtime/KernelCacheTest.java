package dev.nearbench.gpu.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.BackendException;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
  private static final Program PROGRAM = Program.of("points/check.cl", 64);

  @TempDir Path folder;
  private int compilations;

  @Test
  void onlyANewProgramOrCompilerIsCompiled() {
    byte[] first = binary(PROGRAM, "one");
    assertThat(binary(PROGRAM, "one")).isEqualTo(first);
    assertThat(binary(PROGRAM, "two")).isNotEqualTo(first);
    assertThat(binary(Program.of("points/check.cl", 64, "OTHER"), "one")).isNotEqualTo(first);
    assertThat(compilations).isEqualTo(3);
  }

  @Test
  void aDamagedFileIsCompiledAgain() throws IOException {
    binary(PROGRAM, "one");
    try (Stream<Path> files = Files.list(folder)) {
      Files.write(files.findFirst().orElseThrow(), new byte[] {9}, StandardOpenOption.APPEND);
    }
    assertThat(binary(PROGRAM, "one")).containsExactly(2);
  }

  @Test
  void aBinaryThatTheDriverRejectsIsReplaced() {
    binary(PROGRAM, "one");
    UnaryOperator<byte[]> updatedDriver =
        binary -> {
          if (binary[0] == 1) {
            throw new BackendException("CL_INVALID_BINARY");
          }
          return binary;
        };
    assertThat(load(PROGRAM, "one", updatedDriver)).containsExactly(2);
    assertThat(binary(PROGRAM, "one")).containsExactly(2);
  }

  private byte[] binary(Program program, String identity) {
    return load(program, identity, binary -> binary);
  }

  private byte[] load(Program program, String identity, UnaryOperator<byte[]> driver) {
    return new KernelCache(folder)
        .load(
            program,
            new KernelCompiler() {
              @Override
              public String identity() {
                return identity;
              }

              @Override
              public String prelude() {
                return "common.h";
              }

              @Override
              public byte[] compile(Program compiled) {
                return new byte[] {(byte) ++compilations};
              }
            },
            driver);
  }
}
