package dev.nearbench.bench.internal.harness;

import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An exclusive lock on a folder for one run, new or resumed. */
public final class RunLock implements AutoCloseable {
  private final FileChannel lock;

  private RunLock(FileChannel lock) {
    this.lock = lock;
  }

  /** Takes a folder that is empty or, to resume, holds the same run. Nothing is overwritten. */
  public static RunLock take(RunFolder folder, RunInfo info, boolean resume) throws IOException {
    Path path = folder.path();
    if (Files.isRegularFile(path)) {
      throw new IllegalArgumentException(path + " is a file; --out takes a folder");
    }
    Files.createDirectories(path);
    check(folder, info, resume);
    FileChannel lock =
        FileChannel.open(
            path.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new IllegalArgumentException("another nearbench is running in " + path);
      }
      // The first check keeps a lock file out of a foreign folder. Check again under the lock,
      // since another run may have started and ended in between.
      check(folder, info, resume);
      if (!folder.holdsRun()) {
        folder.save(info);
      }
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
    return new RunLock(lock);
  }

  private static void check(RunFolder folder, RunInfo info, boolean resume) throws IOException {
    Path path = folder.path();
    if (folder.holdsRun()) {
      if (!resume) {
        throw new IllegalArgumentException(
            path
                + " holds a run already; choose another --out, or to finish that run, add --resume to its command");
      }
      Optional<String> difference = difference(folder.info(), info);
      if (difference.isPresent()) {
        throw new IllegalArgumentException(
            "the run in "
                + path
                + " had "
                + difference.get()
                + "; choose another --out, or add --resume to its command: "
                + Formats.command(folder.info().command()));
      }
    } else {
      try (Stream<Path> files = Files.list(path)) {
        if (files.anyMatch(file -> !String.valueOf(file.getFileName()).startsWith("."))) {
          throw new IllegalArgumentException(
              path + " holds other files; choose an empty or new folder");
        }
      }
    }
  }

  /** Returns what would make the two runs' times unfit to stand side by side. */
  private static Optional<String> difference(RunInfo old, RunInfo now) {
    if (!old.cells().equals(now.cells())) {
      return Optional.of("other cells");
    } else if (old.seed() != now.seed() || !old.checksums().equals(now.checksums())) {
      return Optional.of("other data or plugins");
    } else if (!old.libraries().equals(now.libraries())) {
      return Optional.of("other versions of its rivals");
    } else if (Stream.of("forks", "jmh")
        .anyMatch(key -> !old.study().path(key).equals(now.study().path(key)))) {
      return Optional.of("other forks or JMH options");
    } else if (!hardware(old.machine()).equals(hardware(now.machine()))) {
      return Optional.of("other hardware, drivers or Java");
    } else if (!withoutHeapSize(old).equals(withoutHeapSize(now))) {
      return Optional.of("other JAVA_OPTS");
    }
    return old.version().equals(now.version()) && old.commit().equals(now.commit())
        ? Optional.empty()
        : Optional.of("nearbench " + old.version() + " at commit " + old.commit());
  }

  /** Ignores -Xmx, since a larger heap is the remedy for cells that ran out of memory. */
  private static List<String> withoutHeapSize(RunInfo info) {
    return info.jvmOptions().stream().filter(option -> !option.startsWith("-Xmx")).toList();
  }

  /** Leaves out the sizes of memory, which drift between boots of one machine. */
  private static List<Object> hardware(Machine machine) {
    return List.of(
        machine.cpu(),
        machine.threads(),
        machine.jvm(),
        machine.devices().stream().map(device -> device.name() + device.driver()).toList());
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
