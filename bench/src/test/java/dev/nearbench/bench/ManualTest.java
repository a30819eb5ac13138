package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ManualExamples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @Test
  void examplesCompile(@TempDir Path folder) throws IOException {
    int compiled =
        ManualExamples.compile(
            Manual.pages().stream().filter(page -> !page.endsWith("spark.md")).toList(),
            "import dev.nearbench.io.*; import java.nio.file.*; import java.util.*;",
            """
            Backend backend, gpu, otherGpu, cpu;
            float[] coordinates, corners, rows, xy, xyz;
            long[] keys, wanted, lows, highs;
            int[] values;
            Points data, queries, others;
            RadiusIndex index;
            PermutationOptions options;
            """,
            folder);
    assertThat(compiled).isGreaterThan(10);
  }

  @Test
  void linksLeadToFilesAndHeadings() throws IOException {
    for (Path page : Manual.pages()) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page).exists();
        if (!link.group(2).isEmpty()) {
          assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").trim().replace(' ', '-'))
        .toList();
  }
}
