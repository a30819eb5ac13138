package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * What OpenCL leaves of the user's JVM, which here has no variable or preloaded library to help it.
 */
class HostProcessTest {
  @TempDir Path folder;

  /** Searches on OpenCL, and prints what has become of the JVM. */
  public static void main(String[] arguments) {
    List<Long> before = handlers();
    Backends.status("opencl").requireUsable();
    System.out.println("after probing: " + before.equals(handlers()));
    try (Backend backend = Backends.open("opencl")) {
      System.out.println(
          "found " + backend.bruteForce(Shape.line(3)).search(Shape.points(1, 2), 1).id(0, 0));
    }
    System.out.println("after searching: " + before.equals(handlers()));
    try {
      System.out.println(1 / arguments.length);
    } catch (ArithmeticException e) {
      System.out.println("division throws");
    }
  }

  /** The home folder is a file, which not even root can write into. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void signalsStayTheJvmsAndAReadOnlyHomeDoesNoHarm() throws Exception {
    BackendStatus status = Backends.status("opencl");
    ConformanceTests.need("opencl", status.usable(), status.toString());
    Path home = Files.createFile(folder.resolve("home"));
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeAll(
            List.of(
                "POCL_SIGFPE_HANDLER",
                "POCL_CACHE_DIR",
                "XDG_CACHE_HOME",
                "NEARBENCH_CACHE",
                "LD_PRELOAD"));
    builder.environment().put("HOME", home.toString());
    Process child = builder.start();
    assertThat(child.inputReader().lines())
        .contains("after probing: true", "found 2", "after searching: true", "division throws");
    assertThat(child.waitFor()).isZero();
    assertThat(temporary.toFile().list()).noneMatch(name -> name.contains("pocl"));
  }

  @Test
  void copyThreadsSpinOnlyWhenAsked() throws InterruptedException {
    assertThat(isSeenSpinning(BackendOptions.defaults(), 100)).isFalse();
    assertThat(isSeenSpinning(BackendOptions.defaults().withSpinningCopies(true), 10_000)).isTrue();
  }

  /**
   * Looks at the copy threads after each of some small uploads, to a device that passes for a GPU.
   */
  private static boolean isSeenSpinning(BackendOptions options, int uploads)
      throws InterruptedException {
    Device device =
        Intercepted.device(
            (method, real) ->
                method.equals("info")
                    ? new DeviceInfo("card", true, 1, 1L << 30, "")
                    : real.call());
    int[] words = new int[1 << 15];
    try (Gpu gpu = new Gpu(device, options);
        Buffer buffer = gpu.allocate(4L * words.length)) {
      for (int upload = 0; upload < uploads; upload++) {
        gpu.withScratch(unused -> gpu.upload(words, 0, words.length, buffer));
        Thread.sleep(1);
        if (Thread.getAllStackTraces().entrySet().stream()
            .filter(thread -> thread.getKey().getName().equals("nearbench-copier"))
            .flatMap(thread -> Stream.of(thread.getValue()))
            .anyMatch(frame -> frame.getMethodName().equals("pause"))) {
          return true;
        }
      }
      return false;
    }
  }

  /** Returns the handlers of the signals that the JVM takes on Linux. */
  private static List<Long> handlers() {
    Memory action = new Memory(256);
    return Stream.of(1, 2, 3, 4, 7, 8, 11, 12, 13, 15, 25)
        .map(
            signal -> {
              NativeLibrary.getProcess()
                  .getFunction("sigaction")
                  .invokeInt(new Object[] {signal, null, action});
              return action.getLong(0);
            })
        .toList();
  }
}
