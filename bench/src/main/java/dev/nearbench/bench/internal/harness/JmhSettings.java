package dev.nearbench.bench.internal.harness;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.text.Quantities;
import dev.nearbench.internal.LongPages;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;

/**
 * How each cell is forked.
 *
 * @param options the user's own options for JMH
 * @param jvmArguments added to those of this JVM, which forks inherit
 */
public record JmhSettings(
    int forks, Duration timeout, Options options, List<String> jvmArguments, List<Path> plugins) {
  private static final long LEAST_HEAP_BYTES = 16L << 20;

  /** Returns a study's settings, with a heap size such as {@code 8g} or an empty one. */
  public static JmhSettings of(Study study, String heap, List<Path> plugins) {
    CommandLineOptions options;
    try {
      options =
          new CommandLineOptions(
              Pattern.compile("\"([^\"]*)\"|\\S+")
                  .matcher(study.jmh())
                  .results()
                  .map(word -> requireNonNullElse(word.group(1), word.group()))
                  .toArray(String[]::new));
    } catch (CommandLineOptionException e) {
      throw new IllegalArgumentException("JMH refuses '" + study.jmh() + "': " + e.getMessage(), e);
    }
    if (!options.getIncludes().isEmpty()
        || options.getThreads().hasValue()
        || options.getForkCount().hasValue()) {
      throw new IllegalArgumentException(
          "JMH's options cannot choose benchmarks, threads or forks; use --algorithm, --threads or --forks");
    }
    // A heap that shrank between calls would have to fault its pages in again. In one that is over
    // 45% full, each large result would start a collection.
    List<String> jvmArguments =
        new ArrayList<>(
            List.of(
                "-XX:MaxHeapFreeRatio=100", "-XX:MinHeapFreeRatio=70", LongPages.SMALL_REGIONS));
    // Code that runs once a call would otherwise stay interpreted for 200 calls, longer than most
    // forks live.
    jvmArguments.addAll(
        List.of(
            "-XX:Tier3InvocationThreshold=8",
            "-XX:Tier3MinInvocationThreshold=8",
            "-XX:Tier0InvokeNotifyFreqLog=3"));
    if (System.getProperty("os.name").equals("Linux")) {
      // In a virtual machine, faulting in fresh heap by small pages can cost ten times an index's
      // build.
      jvmArguments.add("-XX:+UseTransparentHugePages");
    }
    jvmArguments.addAll(options.getJvmArgsAppend().orElse(List.of()));
    if (!heap.isEmpty()) {
      long bytes = Quantities.bytes("--heap", heap);
      if (bytes < LEAST_HEAP_BYTES) {
        throw new IllegalArgumentException("--heap is '" + heap + "'; use at least 16m");
      }
      jvmArguments.add("-Xmx" + (bytes >> 20) + "m");
    }
    return new JmhSettings(
        study.forks(),
        Quantities.duration("timeout", study.timeout()),
        options,
        jvmArguments,
        plugins);
  }
}
