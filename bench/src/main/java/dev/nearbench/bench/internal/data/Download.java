package dev.nearbench.bench.internal.data;

import dev.nearbench.reports.internal.model.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fetches one file over HTTP. It grows under another name, and takes its own only once it is whole
 * and checked. A later run goes on from where one stopped, if the server still has the same
 * version.
 */
final class Download {
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final int PROGRESS_STEPS = 20;
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

  private final URI source;
  private final Path target;
  private final Path part;

  /** Holds the server's name for the version that {@link #part} is the start of. */
  private final Path version;

  private final Consumer<String> progress;

  Download(URI source, Path target, Consumer<String> progress) {
    if (!Set.of("http", "https").contains(String.valueOf(source.getScheme()))) {
      throw new IllegalArgumentException(
          "the address is " + source + "; give one that starts with https:// or http://");
    }
    this.source = source;
    this.target = target;
    this.progress = progress;
    part = target.resolveSibling(target.getFileName() + ".part");
    version = target.resolveSibling(target.getFileName() + ".version");
  }

  /**
   * Runs the download.
   *
   * @param check throws {@link IllegalArgumentException} for a whole file that is not the one
   *     wanted
   */
  void run(Consumer<Path> check) throws IOException {
    Files.createDirectories(Objects.requireNonNull(target.toAbsolutePath().getParent()));
    try (FileChannel out =
            FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = out.tryLock()) {
      if (lock == null) {
        throw new IOException("another process is fetching " + target);
      }
      transfer(out);
      out.force(true);
    }
    try {
      check.accept(part);
      Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IllegalArgumentException e) {
      Files.delete(part);
      throw new IOException(source + " is not the expected file: " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(version);
    }
  }

  private void transfer(FileChannel out) throws IOException {
    String known = Files.exists(version) ? Files.readString(version) : "";
    // Asking for the last byte again keeps the range valid when all had arrived.
    long from = known.isEmpty() ? 0 : Math.max(0, out.size() - 1);
    HttpURLConnection response = request(from, known);
    try {
      Matcher range =
          CONTENT_RANGE.matcher(String.valueOf(response.getHeaderField("Content-Range")));
      boolean resumed =
          response.getResponseCode() == HttpURLConnection.HTTP_PARTIAL
              && range.matches()
              && Long.parseLong(range.group(1)) == from;
      if (!resumed && response.getResponseCode() != HttpURLConnection.HTTP_OK) {
        if (response.getResponseCode() == RANGE_NOT_SATISFIABLE) {
          Files.deleteIfExists(version);
        }
        throw new IOException(
            source
                + " answered with the status "
                + response.getResponseCode()
                + "; try again, or name a mirror with --from");
      }
      out.truncate(resumed ? from : 0).position(resumed ? from : 0);
      Files.writeString(version, versionOf(response));
      copy(
          response,
          out,
          resumed ? Long.parseLong(range.group(2)) : response.getContentLengthLong());
    } finally {
      response.disconnect();
    }
  }

  private HttpURLConnection request(long from, String knownVersion) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) source.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setRequestProperty("User-Agent", "nearbench");
    if (from > 0) {
      connection.setRequestProperty("Range", "bytes=" + from + "-");
      connection.setRequestProperty("If-Range", knownVersion);
    }
    try {
      connection.getResponseCode();
    } catch (IOException e) {
      throw new IOException("cannot reach " + source + ": " + e, e);
    }
    return connection;
  }

  /** If-Range takes a strong entity tag or a date. */
  private static String versionOf(HttpURLConnection response) {
    return Optional.ofNullable(response.getHeaderField("ETag"))
        .filter(tag -> !tag.startsWith("W/"))
        .or(() -> Optional.ofNullable(response.getHeaderField("Last-Modified")))
        .orElse("");
  }

  /** {@code total} is the length of the whole file, or -1 if the server does not say. */
  private void copy(HttpURLConnection response, FileChannel out, long total) throws IOException {
    long free = Files.getFileStore(part).getUsableSpace();
    if (total - out.position() > free) {
      throw new IOException(
          target
              + " needs "
              + Formats.gibibytes(total)
              + ", but its disk has "
              + Formats.gibibytes(free)
              + "; set NEARBENCH_CACHE to a folder with room");
    }
    OutputStream sink = Channels.newOutputStream(out);
    byte[] buffer = new byte[1 << 16];
    long shown = -1;
    try (InputStream in = response.getInputStream()) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        sink.write(buffer, 0, count);
        long step = total > 0 ? PROGRESS_STEPS * out.position() / total : out.position() >> 27;
        if (step > shown) {
          shown = step;
          progress.accept(
              target.getFileName()
                  + ": "
                  + out.position() / 1_000_000
                  + (total > 0 ? " of " + total / 1_000_000 : "")
                  + " MB");
        }
      }
    } catch (IOException e) {
      throw stopped(out, String.valueOf(e.getMessage()));
    }
    if (total >= 0 && out.position() != total) {
      throw stopped(out, "the server promised " + total);
    }
  }

  private IOException stopped(FileChannel out, String reason) throws IOException {
    return new IOException(
        source
            + " stopped after "
            + out.position()
            + " bytes ("
            + reason
            + "); run the command again to go on from there");
  }
}
