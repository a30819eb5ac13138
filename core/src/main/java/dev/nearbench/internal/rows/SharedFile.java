package dev.nearbench.internal.rows;

import dev.nearbench.internal.Interrupts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;

/**
 * An open file that many threads read at once, for as long as it is reachable.
 *
 * <p>Reads are positional, and come straight from the system's cache. A mapping would cost the same
 * copy, but Java reports a fault in one, such as a file that was cut short, as an {@link
 * InternalError} at some later point in the thread, after the bad bytes have been used.
 */
public final class SharedFile {
  private final Path path;
  private final BasicFileAttributes opened;
  private volatile FileChannel channel;

  public SharedFile(Path path) throws IOException {
    this.path = path;
    opened = Files.readAttributes(path, BasicFileAttributes.class);
    channel = FileChannel.open(path);
  }

  public Path path() {
    return path;
  }

  /** Fills the rest of a buffer with the bytes from a place in the file on. */
  void read(ByteBuffer target, long position) {
    long origin = position - target.position();
    try {
      while (target.hasRemaining()) {
        if (readSome(target, origin + target.position()) < 0) {
          throw changed("was cut short");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + path + ": " + e.getMessage(), e);
    }
  }

  /** Throws if the file has been written to. Replacing or deleting it leaves the open one whole. */
  void checkUnchanged() {
    sameFile()
        .ifPresent(
            now -> {
              if (now.size() < opened.size()) {
                throw changed("was cut short");
              }
              if (!now.lastModifiedTime().equals(opened.lastModifiedTime())) {
                throw changed("was changed");
              }
            });
  }

  private int readSome(ByteBuffer target, long position) throws IOException {
    Interrupts.check();
    FileChannel used = channel;
    try {
      return used.read(target, position);
    } catch (ClosedChannelException interrupted) {
      // An interrupt of any reader closes a channel for all of them.
      reopen(used);
      return 0;
    }
  }

  private synchronized void reopen(FileChannel closed) throws IOException {
    if (channel == closed) {
      if (sameFile().isEmpty()) {
        throw changed("was replaced or deleted");
      }
      channel = FileChannel.open(path);
    }
  }

  private Optional<BasicFileAttributes> sameFile() {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class))
          .filter(now -> Objects.equals(now.fileKey(), opened.fileKey()));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private IllegalArgumentException changed(String how) {
    return new IllegalArgumentException(
        path + " " + how + " while its points were in use; keep it as it is, or read it again");
  }
}
