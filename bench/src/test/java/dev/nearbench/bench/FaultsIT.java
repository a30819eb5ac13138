package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills, full disks and input that is too large. */
class FaultsIT {
  private static final String RUN =
      "bench --quick --out run --queries 10 --dim 4 --n 100,200 --backend cpu-serial";
  private static final Map<String, String> SMALL_HEAP = Map.of("JAVA_OPTS", "-Xmx48m");

  @TempDir Path folder;

  @Test
  void aKilledRunLeavesNoForkAndResumesWithNoCellLostOrDoubled() throws Exception {
    Process first = Launched.start(folder, Map.of(), RUN);
    Path saved = folder.resolve("run/cells/0001.json");
    List<ProcessHandle> forks = awaitFork(first, () -> Files.exists(saved));
    first.destroyForcibly().waitFor();
    String before = Files.readString(saved);
    awaitEnd(forks);

    assertThat(Launched.in(folder, RUN).err()).contains("--resume");
    assertThat(Launched.in(folder, RUN + " --resume --seed 2").err()).contains("other data");
    Launched.untilSteady(folder, RUN + " --resume").output();
    assertThat(saved).hasContent(before);
    assertThat(Launched.rows(folder))
        .hasSize(12)
        .allMatch(row -> row.getField("status").equals("ok"));

    Path info = folder.resolve("run/run.json");
    Files.writeString(info, Files.readString(info).replace("\"cpu\" : \"", "\"cpu\" : \"another "));
    assertThat(Launched.in(folder, RUN + " --resume").err()).contains("other hardware");
  }

  @Test
  void twoRunsCannotShareAFolderAndAnInterruptedOneEndsItsFork() throws Exception {
    Files.writeString(
        folder.resolve("long.yaml"),
        "{jmh: -i 100 -r 1s, sweeps: [{algorithm: kd-tree, n: 100, backend: cpu-serial}]}");
    Process first = Launched.start(folder, Map.of(), "bench long.yaml --out run");
    List<ProcessHandle> forks = awaitFork(first, () -> true);
    assertThat(Launched.in(folder, "bench long.yaml --out run --resume").err())
        .contains("another nearbench is running");
    first.destroy();
    first.waitFor();
    awaitEnd(forks);
    assertThat(folder.resolve("run/cells")).doesNotExist();
  }

  @Test
  void aFailedWriteKeepsTheOldResult() throws Exception {
    Files.write(
        folder.resolve("p.csv"), IntStream.range(0, 2000).mapToObj(Integer::toString).toList());
    Path old = Files.writeString(folder.resolve("o.csv"), "old");
    // A limit on the size of files stands for a full disk.
    Process limited =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -f 100; exec \"$0\" knn p.csv -k 50 --backend cpu-serial --out o.csv",
                System.getProperty("nearbench.launcher"))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(limited.getInputStream())
        .asString(StandardCharsets.UTF_8)
        .contains("nearbench: cannot write o.csv: ")
        .doesNotContain("\tat ");
    assertThat(limited.waitFor()).isEqualTo(1);
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.csv", "o.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "knn liar.fbin -k 1|cut short",
        "knn large.u8bin -k 1|JAVA_OPTS=-Xmx1g",
        "bench --n 1..2e9 --k 1..2e9 --dim 1..2e9 --queries 1..2e9 --backend cpu-serial|split it"
      })
  void whatCannotFitIsRefusedUnderASmallHeap(String line, String remedy) throws Exception {
    Files.write(folder.resolve("liar.fbin"), new byte[] {-1, -1, -1, 0, 100, 0, 0, 0, 1, 2, 3, 4});
    Files.write(
        folder.resolve("large.u8bin"),
        // Just too small to be read in place.
        ByteBuffer.allocate(8 + (15 << 20))
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(1 << 20)
            .putInt(15)
            .array());
    Launched run = Launched.in(folder, SMALL_HEAP, line);
    assertThat(run.err()).contains(remedy);
    assertThat(run.status()).isEqualTo(2);
  }

  private static List<ProcessHandle> awaitFork(Process run, BooleanSupplier ready)
      throws InterruptedException {
    while (run.isAlive()) {
      List<ProcessHandle> forks =
          run.descendants()
              .filter(
                  child ->
                      child.info().command().orElse("").endsWith("java") && ready.getAsBoolean())
              .toList();
      if (!forks.isEmpty()) {
        return forks;
      }
      Thread.sleep(20);
    }
    throw new AssertionError("the run ended before it was stopped");
  }

  /** A fork that nobody has reaped has no command. */
  private static void awaitEnd(List<ProcessHandle> forks) throws InterruptedException {
    for (int wait = 0;
        wait < 1000 && forks.stream().anyMatch(fork -> fork.info().command().isPresent());
        wait++) {
      Thread.sleep(20);
    }
    assertThat(forks).noneMatch(fork -> fork.info().command().isPresent());
  }
}
