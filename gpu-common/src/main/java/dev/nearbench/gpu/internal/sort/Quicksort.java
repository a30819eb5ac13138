package dev.nearbench.gpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.sort.QuicksortPhases;
import java.util.List;

/**
 * Quicksort by rounds. Each round partitions all the long segments into the other buffer, in a
 * fixed number of launches, and finishes the short ones into the caller's.
 */
public final class Quicksort {
  /** The words of a {@code Segment}, and of the {@code Totals}, in the kernel. */
  private static final int RECORD_WORDS = 3;

  private final Gpu gpu;
  private final Program program;
  private final int classes;
  private final List<DeviceEntries> sides;
  private final List<Buffer> segmentLists;
  private final Buffer owners;
  private final Buffer pivots;
  private final Buffer table;
  private final Buffer pieces;
  private final Buffer totals;

  /** The kernel's {@code Totals}: the work that a round leaves. */
  private record Totals(int segments, int tiles, int pieces) {}

  private Quicksort(
      Gpu gpu, Buffers scratch, DeviceEntries entries, SortPrograms tuning, int classes) {
    this.gpu = gpu;
    this.program = tuning.program();
    this.classes = classes;
    sides = List.of(entries, entries.resized(scratch, entries.count()));
    // A segment is longer than a piece, and has at most one tile that is not full.
    long maxSegments = ceilDiv(entries.count(), tuning.sortTile());
    long maxTiles = entries.count() / tuning.scatterTile() + maxSegments;
    long listBytes = maxSegments * RECORD_WORDS * Integer.BYTES;
    segmentLists = List.of(scratch.bytes(listBytes), scratch.bytes(listBytes));
    owners = scratch.bytes(maxTiles * Integer.BYTES);
    pivots = scratch.bytes(maxSegments * classes / 2 * entries.type().bytes());
    table = scratch.bytes(maxTiles * classes * Integer.BYTES);
    // Any two neighbours in a segment, pieces or long classes, hold more than one piece can.
    pieces = scratch.bytes(4 * maxSegments * 2 * Integer.BYTES);
    totals = scratch.bytes(RECORD_WORDS * Integer.BYTES);
  }

  /** Sorts entries in place. */
  public static void sort(Gpu gpu, DeviceEntries entries, Variant variant) {
    SortPrograms tuning =
        SortPrograms.fit(gpu, limit -> SortPrograms.quick(limit, entries.type(), variant));
    try (Buffers scratch = new Buffers(gpu)) {
      Quicksort sort = new Quicksort(gpu, scratch, entries, tuning, SortPrograms.classes(variant));
      if (entries.count() <= tuning.sortTile()) {
        gpu.upload(new int[] {0, entries.count()}, 0, 2, sort.pieces);
        sort.finish(entries, 1);
        return;
      }
      gpu.upload(new int[] {0, entries.count(), 0}, 0, RECORD_WORDS, sort.segmentLists.get(0));
      Totals work = new Totals(1, ceilDiv(entries.count(), tuning.scatterTile()), 0);
      for (int round = 0; work.segments() > 0; round++) {
        work = sort.partition(round, work);
        sort.finish(sort.sides.get((round + 1) % 2), work.pieces());
      }
    }
  }

  private Totals partition(int round, Totals work) {
    DeviceEntries from = sides.get(round % 2);
    DeviceEntries to = sides.get((round + 1) % 2);
    Buffer segments = segmentLists.get(round % 2);
    gpu.phase(
        QuicksortPhases.INITIALISE,
        () -> {
          gpu.fill(totals, RECORD_WORDS, 0);
          gpu.launch(
              program,
              "choose_pivots",
              work.segments(),
              from.keys(),
              segments,
              round,
              pivots,
              owners);
        });
    gpu.phase(
        QuicksortPhases.PREPROCESS,
        () ->
            gpu.launch(
                program,
                "count_classes",
                work.tiles(),
                from.keys(),
                segments,
                owners,
                pivots,
                table));
    gpu.phase(
        QuicksortPhases.REPOSITION,
        () -> {
          Scans.scan(gpu, table, work.tiles() * classes, table);
          gpu.launch(
              program,
              "scatter_classes",
              work.tiles(),
              from.keys(),
              from.values(),
              from.hasValuesFlag(),
              segments,
              owners,
              pivots,
              table,
              to.keys(),
              to.values());
          gpu.launch(
              program,
              "split_segments",
              work.segments(),
              segments,
              table,
              segmentLists.get((round + 1) % 2),
              pieces,
              totals);
        });
    int[] left = gpu.readInts(totals, RECORD_WORDS);
    return new Totals(left[0], left[1], left[2]);
  }

  private void finish(DeviceEntries from, int count) {
    DeviceEntries home = sides.get(0);
    gpu.phase(
        QuicksortPhases.FINAL_SORT,
        () ->
            gpu.launch(
                program,
                "sort_pieces",
                count,
                from.keys(),
                from.values(),
                from.hasValuesFlag(),
                pieces,
                home.keys(),
                home.values()));
  }
}
