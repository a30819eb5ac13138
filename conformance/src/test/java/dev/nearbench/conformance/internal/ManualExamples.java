package dev.nearbench.conformance.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Compiles the manual's examples against the tests' class path. */
public final class ManualExamples {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\\R(.*?)```");

  private ManualExamples() {}

  /**
   * Compiles each example on some pages as the body of a method, and returns their number.
   *
   * @param given the fields that stand for a reader's own variables
   */
  public static int compile(List<Path> pages, String imports, String given, Path folder)
      throws IOException {
    StringBuilder methods = new StringBuilder();
    int count = 0;
    for (Path page : pages) {
      for (Matcher example = EXAMPLE.matcher(Files.readString(page)); example.find(); count++) {
        methods.append(
            "void example%d() throws Exception {%n%s}%n".formatted(count, example.group(1)));
      }
    }
    Path source =
        Files.writeString(
            folder.resolve("Manual.java"),
            "import dev.nearbench.*; %s class Manual { %s %s }".formatted(imports, given, methods));
    StringWriter complaints = new StringWriter();
    PrintWriter log = new PrintWriter(complaints, true);
    String[] arguments = {
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-cp",
      System.getProperty("java.class.path"),
      source.toString()
    };
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(log, log, arguments))
        .as("%s", complaints)
        .isZero();
    return count;
  }
}
