package dev.nearbench.bench.internal.rival;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Cell;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A running script that follows {@code protocol.py}. Its errors go to the fork's log. */
final class ScriptProcess implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int CHUNK_VALUES = 1 << 16;

  private final String name;
  private final Process process;
  private final OutputStream to;
  private final DataInputStream from;

  /** Starts the script on a cell's input: arrays of int, long or float. */
  ScriptProcess(Script script, Cell cell, List<Object> inputs) throws IOException {
    name = cell.method().algorithm();
    ProcessBuilder builder =
        script.process(script.module()).redirectError(ProcessBuilder.Redirect.INHERIT);
    String threads = Integer.toString(Math.max(1, cell.method().threads()));
    Stream.of("OMP", "OPENBLAS", "MKL")
        .forEach(library -> builder.environment().put(library + "_NUM_THREADS", threads));
    process = builder.start();
    to = process.getOutputStream();
    from = new DataInputStream(process.getInputStream());
    BackendName backend = BackendName.parse(cell.method().backend());
    sendLine(
        JSON.writeValueAsString(
            Map.of(
                "algorithm", name,
                "dim", cell.problem().dim(),
                "k", cell.problem().k(),
                "threads", Integer.parseInt(threads),
                "device", backend.ordinal(),
                "arrays",
                    inputs.stream()
                        .map(
                            array ->
                                List.of(
                                    array.getClass().getComponentType().getName(),
                                    Array.getLength(array)))
                        .toList())));
    for (Object array : inputs) {
      send(array);
    }
  }

  /** Returns the milliseconds of each phase of one call. */
  Map<String, Double> call(String scope) throws IOException {
    sendLine("call " + scope);
    return JSON.readValue(receive(Integer.reverseBytes(from.readInt())), new TypeReference<>() {});
  }

  /** Fills arrays with the last output of a scope. */
  void fetch(String scope, List<Object> arrays) throws IOException {
    sendLine("fetch " + scope);
    for (Object array : arrays) {
      for (int first = 0, count; first < Array.getLength(array); first += count) {
        count = Math.min(CHUNK_VALUES, Array.getLength(array) - first);
        HeapCopies.into(array, 0)
            .copy(
                ByteBuffer.wrap(receive(count * HeapCopies.width(array)))
                    .order(ByteOrder.nativeOrder()),
                first,
                count);
      }
    }
  }

  @Override
  public void close() {
    process.destroy();
  }

  private void send(Object array) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(CHUNK_VALUES * Long.BYTES).order(ByteOrder.nativeOrder());
    for (int first = 0, count; first < Array.getLength(array); first += count) {
      count = Math.min(CHUNK_VALUES, Array.getLength(array) - first);
      HeapCopies.from(array, 0).copy(bytes, first, count);
      to.write(bytes.array(), 0, count * HeapCopies.width(array));
    }
  }

  private byte[] receive(int length) throws IOException {
    byte[] bytes = new byte[length];
    from.readFully(bytes);
    return bytes;
  }

  private void sendLine(String line) throws IOException {
    to.write((line + "\n").getBytes(UTF_8));
    to.flush();
  }
}
