package dev.nearbench.gpu.internal.kmeans;

import dev.nearbench.KeyType;
import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.points.ResidentRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows on a device, partitioned by an index of the centres. Each call takes a turn on the device.
 */
public final class GpuPartitioner implements Partitioner {
  public static final Program UPDATE = Program.of("kmeans/update.cl", Program.SMALL_GROUP);

  private final Gpu gpu;
  private final Buffers owned;
  private final DeviceRows rows;
  private final Metric metric;
  private final BiFunction<Buffers, DeviceRows, DeviceSearch> indexes;
  private @Nullable State state;

  /** Each row's key and label, and the rows sorted by label. */
  private record State(Buffer keys, Buffer labels, DeviceEntries sorted) {}

  /**
   * Takes over prepared rows, which {@code owner} holds.
   *
   * @param indexes builds an exact index of some centres, in L2
   */
  public GpuPartitioner(
      Gpu gpu,
      Buffers owner,
      DeviceRows rows,
      Metric metric,
      BiFunction<Buffers, DeviceRows, DeviceSearch> indexes) {
    this.gpu = gpu;
    this.rows = rows;
    this.metric = metric;
    this.indexes = indexes;
    owned = owner;
  }

  @Override
  public RowSource rows() {
    return new ResidentRows(gpu, rows);
  }

  @Override
  public Partitioner select(int[] ids) {
    return gpu.buildOwned(
        owner -> {
          DeviceRows chosen =
              ids.length == rows.count() ? rows.share(owner) : rows.select(gpu, owner, ids);
          return new GpuPartitioner(gpu, owner, chosen, metric, indexes);
        });
  }

  @Override
  public Partitioner followedBy(RowSource more) {
    return gpu.buildOwned(
        owner -> {
          long words = (long) rows.count() * rows.dim();
          long moreWords = more.size() * rows.dim();
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceRows added = PointPreparation.data(gpu, scratch, more, metric);
            Buffer all = owner.bytes((words + moreWords) * Float.BYTES);
            RowMoves.copy(gpu, rows.buffer(), words, all, 0);
            RowMoves.copy(gpu, added.buffer(), moreWords, all, words);
            return new GpuPartitioner(
                gpu, owner, rows.in(all, rows.count() + added.count()), metric, indexes);
          }
        });
  }

  @Override
  public Partitioner.Partition assign(float[] centres) {
    return gpu.exclusively(
        () -> {
          State own = state();
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceRows uploaded = upload(scratch, centres);
            indexes.apply(scratch, uploaded).search(rows, 1, own.keys());
            Buffer changed = scratch.words(1, 0);
            gpu.launchEach(
                UPDATE,
                "take_labels",
                rows.count(),
                own.keys(),
                rows.count(),
                own.labels(),
                changed);
            return new Partitioner.Partition(sort(uploaded.count()), gpu.readInt(changed) != 0);
          }
        });
  }

  /** Does as {@link #assign}, with a given cluster for each row. */
  public Partitioner.Partition assignGiven(int[] labels, int clusters) {
    gpu.upload(labels, 0, labels.length, state().labels());
    return new Partitioner.Partition(sort(clusters), true);
  }

  public DeviceRows onDevice() {
    return rows;
  }

  /** Returns each row's key: the score against its nearest centre, and that centre's number. */
  public Buffer keys() {
    return state().keys();
  }

  public Buffer labelsOnDevice() {
    return state().labels();
  }

  /** Returns the label and the id at each position. */
  public DeviceEntries sorted() {
    return state().sorted();
  }

  @Override
  public int[] labels() {
    return gpu.exclusively(() -> gpu.readInts(state().labels(), rows.count()));
  }

  @Override
  public int[] idsAt(int[] positions) {
    int[] ids = new int[positions.length];
    RowMoves.download(gpu, sorted().values(), positions, 1, ids, ids.length);
    return ids;
  }

  @Override
  public float[] sums(int[] bounds, float[] centres) {
    int pieces = bounds.length - 1;
    float[] sums = new float[Math.multiplyExact(pieces, rows.dim() + 1)];
    gpu.withScratch(
        scratch -> {
          Buffer onDevice = scratch.bytes((long) sums.length * Float.BYTES);
          gpu.launchEach(
              UPDATE,
              "sum_pieces",
              sums.length,
              rows.buffer(),
              rows.dim(),
              state().keys(),
              sorted().values(),
              scratch.copyOf(bounds),
              pieces,
              upload(scratch, centres).buffer(),
              SCORE_SCALE,
              onDevice);
          gpu.download(onDevice, sums, 0, sums.length);
        });
    return sums;
  }

  @Override
  public void close() {
    owned.close();
  }

  private State state() {
    if (state == null) {
      int count = rows.count();
      state =
          new State(
              owned.bytes((long) count * Long.BYTES),
              owned.words(count, -1),
              DeviceEntries.allocate(owned, KeyType.INT, count, true));
    }
    return state;
  }

  /** Sorts the rows by their labels, and returns where each cluster starts. */
  private int[] sort(int clusters) {
    DeviceEntries sorted = sorted();
    RowMoves.number(gpu, rows.count(), sorted.values());
    DeviceEntries unsorted =
        new DeviceEntries(KeyType.INT, rows.count(), true, state().labels(), sorted.values());
    RadixSort.sort(gpu, unsorted, sorted, clusters <= 1 << 16 ? 2 : Integer.BYTES);
    try (Buffer starts = gpu.allocate((clusters + 1L) * Integer.BYTES)) {
      gpu.launchEach(
          UPDATE, "find_starts", clusters + 1L, sorted.keys(), rows.count(), clusters, starts);
      return gpu.readInts(starts, clusters + 1);
    }
  }

  private DeviceRows upload(Buffers owner, float[] centres) {
    return DeviceRows.of(gpu, owner, new HeapRows(centres, rows.dim(), true));
  }
}
