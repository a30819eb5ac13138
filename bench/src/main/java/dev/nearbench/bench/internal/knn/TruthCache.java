package dev.nearbench.bench.internal.knn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.CacheFolder;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * A file of true neighbours in the cache: the ids, and then their CRC-32C. It is named after the
 * contents of the data and the queries, so a changed file never meets an old answer.
 *
 * @param length the number of ids
 */
record TruthCache(Path file, int length) {
  private static final int BLOCK_VALUES = 1 << 16;

  static TruthCache of(Points data, Points queries, Metric metric, int k) {
    String key = List.of(metric, k, data.dim(), checksums(data), checksums(queries)).toString();
    return new TruthCache(
        CacheFolder.path()
            .resolve("truth")
            .resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + ".ids"),
        queries.size() * k);
  }

  /** Returns the ids, unless the file is absent or damaged. */
  Optional<int[]> read() {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      int end = length * Integer.BYTES;
      if (bytes.capacity() != end + Integer.BYTES
          || bytes.getInt(end) != checksum(bytes.array(), end)) {
        return Optional.empty();
      }
      int[] ids = new int[length];
      bytes.asIntBuffer().get(ids);
      return Optional.of(ids);
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  void write(int[] ids) {
    int end = length * Integer.BYTES;
    ByteBuffer bytes = ByteBuffer.allocate(end + Integer.BYTES);
    bytes.asIntBuffer().put(ids);
    bytes.putInt(end, checksum(bytes.array(), end));
    try {
      AtomicFiles.writeInFolder(file, draft -> Files.write(draft, bytes.array()));
    } catch (IOException ignored) {
      // A cache that cannot be written costs only time.
    }
  }

  /** Checksums of blocks, in parallel: one digest of gigabytes would outlast the search. */
  private static List<Integer> checksums(Points points) {
    RowSource rows = SourcePoints.rowsOf(points);
    long values = rows.size() * rows.dim();
    return IntStream.range(0, Sizes.ceilDiv(values, BLOCK_VALUES))
        .parallel()
        .mapToObj(
            block -> {
              long first = (long) block * BLOCK_VALUES;
              int count = (int) Math.min(BLOCK_VALUES, values - first);
              ByteBuffer bytes =
                  ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.nativeOrder());
              rows.readValues(first, count, bytes);
              return checksum(bytes.array(), bytes.capacity());
            })
        .toList();
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
