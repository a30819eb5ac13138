package dev.nearbench.bench.internal.harness;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.internal.text.Quantities;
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
public record JmhSettings(int forks, Duration timeout, Options options, List<String> jvmArguments) {
  private static final long MIN_HEAP_BYTES = 16L << 20;

  /** Returns a study's settings, with a heap size such as {@code 8g} or an empty one. */
  public static JmhSettings of(Study study, String heap) {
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

    // Code that runs once a call would otherwise stay interpreted for 200 calls, longer than most
    // forks live. Any flag that speeds up a warm call belongs in the launcher, so that users get
    // it.
    List<String> jvmArguments =
        new ArrayList<>(
            List.of(
                "-XX:Tier3InvocationThreshold=8",
                "-XX:Tier3MinInvocationThreshold=8",
                "-XX:Tier0InvokeNotifyFreqLog=3"));

    // Lucene and JVector find the Vector API only among the modules that Java starts with.
    jvmArguments.add("--add-modules=jdk.incubator.vector");
    jvmArguments.addAll(options.getJvmArgsAppend().orElse(List.of()));
    if (!heap.isEmpty()) {
      long bytes = Quantities.bytes("--heap", heap);
      if (bytes < MIN_HEAP_BYTES) {
        throw new IllegalArgumentException("--heap is '" + heap + "'; use at least 16m");
      }
      jvmArguments.add("-Xmx" + (bytes >> 20) + "m");
    }
    return new JmhSettings(
        study.forks(), Quantities.duration("timeout", study.timeout()), options, jvmArguments);
  }
}
