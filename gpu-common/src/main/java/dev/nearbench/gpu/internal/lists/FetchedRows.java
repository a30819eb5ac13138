package dev.nearbench.gpu.internal.lists;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SelectedRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finishes a scan of lists whose rows are on the host. The device lists the rows with the least
 * bounds, fetches them and scores them. That gives each query a k-th score, and a second round
 * fetches any further row whose bound reaches it.
 */
public record FetchedRows(Gpu gpu, RowSource source, Metric metric, ListScan scan) {
  /** As in {@code knn/rerank.h}. */
  private static final int NO_ROW = -1;

  /** Queues the search for every query's neighbours. */
  public void finish() {
    PackedLists.Batch batch = scan.batch();
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer byId = scratch.bytes(source.size() * Integer.BYTES);
      Buffer byPosition = scratch.bytes((source.size() + 1) * Integer.BYTES);
      long keys = (long) batch.count() * batch.k();
      Buffer best = TopK.emptyLists(scratch, keys);
      BitSet scored = new BitSet();
      for (boolean guesses : new boolean[] {true, false}) {
        BitSet wanted = candidates(guesses, best, byId, byPosition);
        BitSet fresh = (BitSet) wanted.clone();
        fresh.andNot(scored);
        if (!fresh.isEmpty()) {
          // Without the rows that fill its list, a query could rule out none of the others.
          TopK.empty(gpu, best, keys);
          score(wanted.stream().toArray(), best, byId, byPosition);
          scored = wanted;
        }
      }
      RowMoves.copy(gpu, best, 2 * keys, batch.found(), 2L * batch.first() * batch.k());
    }
  }

  private BitSet candidates(boolean guesses, Buffer best, Buffer requests, Buffer listed) {
    gpu.fill(requests, source.size(), 0);
    gpu.fill(listed, 1, 0);
    gpu.launch(
        ListPrograms.fetch(scan.lists().score()),
        "list_candidates",
        scan.batch().count(),
        scan.withProbes(
            scan.summaries(),
            scan.lists().ids(),
            scan.batch().k(),
            guesses ? 1 : 0,
            best,
            requests,
            listed));
    BitSet ids = new BitSet();
    IntStream.of(gpu.readInts(listed, 1 + gpu.readInt(listed))).skip(1).forEach(ids::set);
    return ids;
  }

  /** Merges some rows into the lists. Their ids ascend, so their numbers break ties alike. */
  private void score(int[] ids, Buffer best, Buffer byId, Buffer byPosition) {
    PackedLists.Batch batch = scan.batch();
    int keys = batch.count() * batch.k();
    int maxRows =
        Sizes.clamp(gpu.scratchBytes() / 8 / (source.dim() + 1) / Float.BYTES, 1, ids.length);
    for (int first = 0, count; first < ids.length; first += count) {
      count = Math.min(maxRows, ids.length - first);
      int[] chunk = Arrays.copyOfRange(ids, first, first + count);
      try (Buffers scratch = new Buffers(gpu)) {
        DeviceRows rows =
            PointPreparation.data(gpu, scratch, new SelectedRows(source, chunk), metric);
        Buffer fetched = scratch.copyOf(chunk);
        Buffer numbers = scratch.bytes((long) count * Integer.BYTES);
        RowMoves.number(gpu, count, numbers);
        gpu.fill(byId, source.size(), NO_ROW);
        RowMoves.scatter(gpu, numbers, new RowMoves.Picked(fetched, 0, count), 1, byId);
        RowMoves.gather(
            gpu, byId, new RowMoves.Picked(scan.lists().ids(), 0, source.count()), 1, byPosition);
        long skipped = (long) batch.first() * batch.k();
        Buffer found = scratch.bytes((skipped + keys) * Long.BYTES);
        scan.finish(batch.count(), Optional.empty(), rows.buffer(), byPosition, found);
        Buffer restored = scratch.bytes((long) keys * Long.BYTES);
        gpu.launchOver(
            ListPrograms.fetch(scan.lists().score()),
            "restore_ids",
            keys,
            found,
            skipped,
            keys,
            fetched,
            restored);
        new TopK(gpu, best, 0, batch.k())
            .mergeKeys(restored, batch.count(), batch.k(), scratch.words(batch.count(), batch.k()));
      }
    }
  }
}
