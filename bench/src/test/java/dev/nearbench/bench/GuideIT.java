package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the guide's examples as they are written, on the Java backends. */
class GuideIT {
  @TempDir Path folder;

  @Test
  void itsCommandsWorkAndPrintOnlyOurOwnWords() throws Exception {
    Map<String, String> noOpenCl =
        Map.of("OCL_ICD_VENDORS", Files.createDirectory(folder.resolve("none")).toString());
    StringBuilder out = new StringBuilder();
    for (String line : blocks("sh").stream().flatMap(String::lines).toList()) {
      Launched run = Launched.in(folder, noOpenCl, line.replaceFirst("^nearbench ", ""));
      out.append(run.output());
      assertThat(run.err()).as(line).doesNotContain("WARNING", "Could not load");
    }
    assertThat(out).contains("kd-tree on cpu-serial", "In our published run: it holds");
    assertThat(
            folder.resolve(
                "results/trees/charts/0-1-speed-up-over-the-same-algorithm-on-the-cpu.pdf"))
        .isNotEmptyFile();
    assertThat(folder.resolve("results/paper/index.html")).content().contains("KdTreeOnGPU");
    assertThat(folder.resolve("results/both/index.html"))
        .content()
        .contains("One run against the other", "leading methods (on cpu-", "(on cuda)");
  }

  @Test
  void itsProgramsPrintWhatTheirCommentsSay() throws Exception {
    assertThat(blocks("java")).hasSize(2);
    Path library =
        Path.of(System.getProperty("nearbench.launcher")).getParent().resolveSibling("lib");
    for (String body : blocks("java")) {
      Files.writeString(
          folder.resolve("Example.java"),
          "import dev.nearbench.*; import java.io.*; import java.nio.file.*; import java.util.*;"
              + " class Example { public static void main(String[] a) throws IOException {\n"
              + body
              + "}}");
      Process java =
          new ProcessBuilder(
                  ProcessHandle.current().info().command().orElseThrow(),
                  "--add-modules=jdk.incubator.vector",
                  "-cp",
                  library + File.separator + "*",
                  "Example.java")
              .directory(folder.toFile())
              .redirectError(folder.resolve("errors").toFile())
              .start();
      List<String> printed = java.inputReader().lines().toList();
      assertThat(java.waitFor()).as(Files.readString(folder.resolve("errors"))).isZero();
      assertThat(printed)
          .isEqualTo(
              Pattern.compile("// (.*)")
                  .matcher(body)
                  .results()
                  .map(comment -> comment.group(1))
                  .toList());
    }
  }

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\\R(.*?)```")
        .matcher(Files.readString(Path.of("../docs/guide.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
