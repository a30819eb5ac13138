package dev.nearbench.bench.internal.rival;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.bench.internal.workload.MethodStoppedException;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A running program that follows the protocol of {@code docs/plugins.md}. Whatever else it prints
 * goes to this process's standard output, which in a fork is the cell's log.
 */
final class PluginProcess implements AutoCloseable {
  private static final String MARK = "nearbench: ";
  private static final int MAX_LOGGED_LINES = 2000;
  private static final int MAX_QUOTED_LENGTH = 300;
  private static final long EXIT_SECONDS = 5;

  private final String name;
  private final Process process;
  private final BufferedWriter requests;
  private final BufferedReader replies;
  private final Thread errorReader;
  private final AtomicInteger logged;
  private volatile String lastMessage = "";

  /** A line of a reply: its first word, and the rest. */
  record Reply(String key, String value) {
    static Reply of(String line) {
      String[] parts = line.strip().split("\\s+", 2);
      return new Reply(parts[0], parts.length > 1 ? parts[1] : "");
    }
  }

  /**
   * Starts a program with the usual numerical libraries held to some threads.
   *
   * @param name what messages call it
   * @param logs whether to pass on what it prints
   */
  PluginProcess(String name, List<String> command, int threads, boolean logs) {
    this.name = name;
    logged = new AtomicInteger(logs ? 0 : MAX_LOGGED_LINES);
    ProcessBuilder builder = new ProcessBuilder(command);
    Stream.of("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON")
        .forEach(
            library ->
                builder.environment().put(library + "_NUM_THREADS", Integer.toString(threads)));
    // The launcher preloads a library that is only for the JVM.
    builder
        .environment()
        .computeIfPresent(
            "LD_PRELOAD", (key, libraries) -> libraries.replaceFirst("^[^:]*libjsig.so:?", ""));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new MethodStoppedException(name + " cannot be started: " + e.getMessage());
    }
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
    errorReader = new Thread(this::readErrors);
    errorReader.setDaemon(true);
    errorReader.start();
  }

  /** Sends some settings and a command, and returns the lines of the reply before its "done". */
  List<Reply> ask(String command, List<String> settings) {
    try {
      for (String setting : settings) {
        if (setting.lines().count() > 1) {
          throw new IllegalArgumentException("a plugin cannot be sent a line break: " + setting);
        }
        requests.write(setting + "\n");
      }
      requests.write(command + "\n");
      requests.flush();
    } catch (IOException ignored) {
      // It has ended. What it printed first, which is read below, says more than a broken pipe.
    }
    List<Reply> lines = new ArrayList<>();
    for (Reply line = nextReply(); !line.key().equals("done"); line = nextReply()) {
      switch (line.key()) {
        case "unsupported" -> throw new UnsupportedOperationException(line.value());
        case "failed" -> throw new IllegalStateException(name + " failed: " + line.value());
        default -> lines.add(line);
      }
    }
    return lines;
  }

  /** Returns the numbers of the lines with a key, which must not be negative. */
  List<Double> numbers(List<Reply> lines, String key) {
    List<String> values =
        lines.stream().filter(line -> line.key().equals(key)).map(Reply::value).toList();
    for (String value : values) {
      if (!value.matches("\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?")) {
        throw new IllegalStateException(
            name + " replied '" + key + " " + value + "'; send a number, 0 or more");
      }
    }
    return values.stream().map(Double::valueOf).toList();
  }

  /** Returns the times in a reply, which must have a number of them. */
  List<Double> times(List<Reply> lines, int expected) {
    List<Double> times = numbers(lines, "ms");
    if (times.size() != expected) {
      throw new IllegalStateException(
          name + " replied with " + times.size() + " lines of ms, not " + expected);
    }
    return times;
  }

  /** Kills the program unless it has ended by then. */
  void killAfter(Duration limit) {
    CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              lastMessage = "it did not answer within " + limit.toSeconds() + " s";
              kill();
            });
  }

  /** Ends the program's input, and kills it if it does not then end. */
  @Override
  public void close() {
    try {
      requests.close();
    } catch (IOException ignored) {
      // It has ended already.
    }
    awaitExit();
    kill();
  }

  private Reply nextReply() {
    try {
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        // An unfinished line of the program's own may come first.
        int mark = line.lastIndexOf(MARK);
        if (mark >= 0) {
          return Reply.of(line.substring(mark + MARK.length()));
        }
        log(line);
      }
    } catch (IOException ignored) {
      // As at the end of its output.
    }
    awaitExit();
    throw new MethodStoppedException(
        name
            + (process.isAlive()
                ? " closed its output"
                : " ended with status " + process.exitValue())
            + (lastMessage.isEmpty() ? "" : ": " + lastMessage));
  }

  private void readErrors() {
    try (BufferedReader errors = process.errorReader(UTF_8)) {
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        log(line);
      }
    } catch (IOException ignored) {
      // The program was killed.
    }
  }

  private void log(String line) {
    if (!line.isBlank()) {
      lastMessage = line.substring(0, Math.min(line.length(), MAX_QUOTED_LENGTH)).strip();
    }
    if (logged.getAndUpdate(count -> Math.min(count + 1, MAX_LOGGED_LINES)) < MAX_LOGGED_LINES) {
      System.out.println(line);
    }
  }

  private void awaitExit() {
    try {
      if (process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS)) {
        errorReader.join(TimeUnit.SECONDS.toMillis(1));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
