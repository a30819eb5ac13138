package dev.nearbench.gpu.internal.copies;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import java.util.Optional;

/**
 * Each row's copy rank, which is the number of equal rows with lower ids. Ties go to the lower id,
 * so a row whose rank is k or more is among no query's k nearest. A filter that hides those rows is
 * not flooded by a million copies of one point.
 *
 * @param ranks by id
 */
public record CopyRanks(Buffer ranks, int count, int highestRank) {
  public static final Program PROGRAM = Program.of("copies/rank.cl", Program.SMALL_GROUP);

  /**
   * Ranks the rows, in a buffer that {@code owner} holds, or finds that none has a copy.
   *
   * @param groups a number for each row, if only rows with the same one are to count as copies
   */
  public static Optional<CopyRanks> find(
      Gpu gpu, Buffers owner, DeviceRows rows, Optional<Buffer> groups) {
    int count = rows.count();
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries byHash = DeviceEntries.allocate(scratch, KeyType.INT, count, true);
      gpu.launchEach(PROGRAM, "hash_rows", count, rows.buffer(), count, rows.dim(), byHash.keys());
      RowMoves.number(gpu, count, byHash.values());
      RadixSort.sort(gpu, byHash, byHash);
      Buffer marks = scratch.words(count + 1L, 0);
      gpu.launchEach(
          PROGRAM,
          "mark_copies",
          count,
          rows.buffer(),
          count,
          rows.dim(),
          byHash.keys(),
          byHash.values(),
          groups.isPresent() ? 1 : 0,
          groups.orElse(marks),
          marks);
      Scans.scan(gpu, marks, count + 1, marks);
      Buffer ranks = scratch.bytes((long) count * Integer.BYTES);
      Buffer highestComplement = scratch.words(1, -1);
      gpu.launchEach(
          PROGRAM,
          "rank_copies",
          count,
          count,
          byHash.keys(),
          byHash.values(),
          marks,
          ranks,
          highestComplement);
      int highest = ~gpu.readInt(highestComplement);
      return highest == 0
          ? Optional.empty()
          : Optional.of(new CopyRanks(owner.hold(ranks.share()), count, highest));
    }
  }
}
