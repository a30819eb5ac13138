package dev.nearbench.gpu.internal.range;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import java.util.ArrayList;
import java.util.List;

/** Counts the matches of some queries, and then lists and sorts them in chunks that fit scratch. */
public final class MatchLists {
  /** The length of the initial runs, in which each key is ranked against all the others. */
  private static final int RUN = 64;

  public static final Program PROGRAM =
      Program.of("range/lists.cl", Program.SMALL_GROUP, "RUN " + RUN);

  private final Gpu gpu;
  private final Matcher matcher;
  private final int queries;
  private final Buffer offsets;
  private final long total;
  private final int longest;

  /** The {@code size} keys of {@code queries} lists from {@code first} on. */
  public record Chunk(int first, int queries, int size) {}

  /** Waits for the counts. Their scan stays in a buffer of {@code owner}. */
  public MatchLists(Gpu gpu, Buffers owner, Matcher matcher, int queries) {
    this.gpu = gpu;
    this.matcher = matcher;
    this.queries = queries;
    offsets = owner.words(queries + 1L, 0);
    matcher.count(offsets);
    Buffer longestComplement = owner.words(1, -1);
    gpu.launchEach(PROGRAM, "find_longest", queries, offsets, queries, longestComplement);
    total = Scans.reduce(gpu, offsets, queries);
    longest = ~gpu.readInt(longestComplement);
    Scans.scan(gpu, offsets, queries + 1, offsets);
  }

  public long total() {
    return total;
  }

  /** Returns a bound on the length of every list. */
  public int longest() {
    return Math.max(RUN, longest);
  }

  public Buffer offsets() {
    return offsets;
  }

  /** Cuts the queries into chunks. One whose list alone is too long has a chunk to itself. */
  public List<Chunk> chunks() {
    long maxKeys = Math.min(Checks.MAX_ARRAY, gpu.scratchBytes() / 4 / Long.BYTES);
    if (total <= maxKeys) {
      return List.of(new Chunk(0, queries, (int) total));
    }
    int[] starts = gpu.readInts(offsets, queries + 1);
    List<Chunk> chunks = new ArrayList<>();
    for (int first = 0, end; first < queries; first = end) {
      end = first + 1;
      while (end < queries && Integer.toUnsignedLong(starts[end + 1] - starts[first]) <= maxKeys) {
        end++;
      }
      chunks.add(new Chunk(first, end - first, starts[end] - starts[first]));
    }
    return chunks;
  }

  /** Queues the listing of a chunk, in a new buffer. */
  public Buffer list(Buffers owner, Chunk chunk) {
    Buffer keys = owner.bytes((long) chunk.size() * Long.BYTES);
    if (chunk.size() > 0) {
      matcher.list(chunk.first(), chunk.queries(), offsets, keys);
    }
    return keys;
  }

  /**
   * Queues the sort of each list of a chunk. Returns the buffer with the result, which may be
   * {@code keys}.
   */
  public Buffer sort(Buffers owner, Chunk chunk, Buffer keys) {
    int size = chunk.size();
    Buffer sorted = owner.bytes((long) size * Long.BYTES);
    Buffer spare = keys;
    gpu.launchEach(
        PROGRAM, "sort_runs", size, keys, size, offsets, chunk.first(), chunk.queries(), sorted);
    for (long run = RUN; run < Math.min(longest, size); run *= 2) {
      Buffer from = sorted;
      sorted = spare;
      spare = from;
      gpu.launchEach(
          PROGRAM,
          "merge_runs",
          size,
          from,
          size,
          offsets,
          chunk.first(),
          chunk.queries(),
          (int) run,
          sorted);
    }
    return sorted;
  }

  /** Queues the copy of the first k keys of each of a chunk's lists to a kNN result. */
  public void takeFirst(Chunk chunk, Buffer sorted, int k, Buffer lists) {
    gpu.launchEach(
        PROGRAM,
        "take_first",
        (long) chunk.queries() * k,
        sorted,
        offsets,
        chunk.first(),
        chunk.queries(),
        k,
        lists);
  }
}
