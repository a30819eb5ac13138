package dev.nearbench.bench.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nearbench.io.internal.read.Dataset;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a server on loopback, which redirects as VIBE's does. */
class DownloadTest {
  private final List<String> ranges = new CopyOnWriteArrayList<>();
  private final List<String> progress = new ArrayList<>();
  private HttpServer server;
  private volatile byte[] content = random(1);
  private volatile String version = "\"1\"";
  private volatile int sentAtMost = Integer.MAX_VALUE;
  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/moved",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "/file");
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    server.createContext("/file", this::serve);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aBrokenDownloadIsNotTakenForWholeAndGoesOnWhereItStopped() throws IOException {
    breakOff();
    fetch("/moved", file -> {});
    assertThat(target()).hasBinaryContent(content);
    assertThat(ranges).containsExactly("null", "bytes=99999-");
    assertThat(progress).isNotEmpty();
    assertThat(folder.toFile().list()).containsExactly("set.hdf5");
  }

  @Test
  void aFileThatChangedMeanwhileIsFetchedFromItsStart() throws IOException {
    breakOff();
    content = random(2);
    version = "\"2\"";
    fetch("/moved", file -> {});
    assertThat(target()).hasBinaryContent(content);
  }

  @Test
  void aMissingFileAndAnErrorPageLeaveNoSet() {
    assertThatIOException()
        .isThrownBy(() -> fetch("/absent", file -> {}))
        .withMessageContaining("404");
    content = "<html>Please log in</html>".getBytes(StandardCharsets.UTF_8);
    assertThatIOException()
        .isThrownBy(() -> fetch("/file", Dataset::benchmarkShape))
        .withMessageContaining("not the expected file");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theShapeIsReadFromAWholeFileOnly() throws IOException {
    Path made = folder.resolve("made");
    try (WritableHdfFile hdf = HdfFile.write(made)) {
      hdf.putDataset("neighbors", new int[2][1]);
      hdf.putDataset("test", new float[2][5]);
      hdf.putDataset("train", new float[3000][5]);
    }
    content = Files.readAllBytes(made);
    fetch("/file", file -> assertThat(Dataset.benchmarkShape(file)).containsExactly(3000, 5));
    Files.delete(target());
    content = Arrays.copyOf(content, content.length - 1000);
    assertThatIOException().isThrownBy(() -> fetch("/file", Dataset::benchmarkShape));
    assertThat(target()).doesNotExist();
  }

  private void breakOff() {
    sentAtMost = 100_000;
    assertThatIOException()
        .isThrownBy(() -> fetch("/moved", file -> {}))
        .withMessageContaining("stopped after 100000 bytes");
    assertThat(target()).doesNotExist();
    sentAtMost = Integer.MAX_VALUE;
  }

  private void fetch(String path, Consumer<Path> check) throws IOException {
    new Download(
            URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path),
            target(),
            progress::add)
        .run(check);
  }

  private Path target() {
    return folder.resolve("set.hdf5");
  }

  private void serve(HttpExchange exchange) throws IOException {
    String range = exchange.getRequestHeaders().getFirst("Range");
    ranges.add(String.valueOf(range));
    boolean partial =
        range != null && version.equals(exchange.getRequestHeaders().getFirst("If-Range"));
    int from = partial ? Integer.parseInt(range.replaceAll("\\D", "")) : 0;
    exchange.getResponseHeaders().add("ETag", version);
    if (partial) {
      exchange
          .getResponseHeaders()
          .add(
              "Content-Range", "bytes " + from + "-" + (content.length - 1) + "/" + content.length);
    }
    exchange.sendResponseHeaders(partial ? 206 : 200, content.length - from);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(content, from, Math.min(sentAtMost, content.length - from));
      out.flush();
    }
  }

  private static byte[] random(long seed) {
    byte[] bytes = new byte[300_000];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}
