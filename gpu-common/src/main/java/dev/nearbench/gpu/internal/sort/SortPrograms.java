package dev.nearbench.gpu.internal.sort;

import dev.nearbench.KeyType;
import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.sort.QuicksortPhases;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The sorts' kernels with their tuning. Tiles are about as large as local memory allows: the longer
 * a class's run of stores, the fewer of them fill only part of a memory sector.
 *
 * @param scatterTile the keys of a tile that is scattered
 * @param sortTile the keys of a tile that is sorted or merged
 */
public record SortPrograms(Program program, int scatterTile, int sortTile) {
  private static final int LARGE_GROUP = 512;

  /** The local memory that a large group needs. */
  private static final int LARGE_GROUP_BYTES = 48 << 10;

  /** Returns the define that gives {@code sort/key.h} its type. */
  public static String keyDefine(KeyType type) {
    return switch (type) {
      case INT -> "KEY_INT";
      case LONG -> "KEY_LONG";
      case FLOAT -> "KEY_FLOAT";
    };
  }

  /** Returns a tuning in the largest groups that the device can run its program in. */
  static SortPrograms fit(Gpu gpu, IntFunction<SortPrograms> tuning) {
    boolean roomy = gpu.limits().localBytes() >= LARGE_GROUP_BYTES;
    return tuning.apply(
        gpu.fit(limit -> tuning.apply(roomy ? limit : Program.usualGroup(limit)).program())
            .threads());
  }

  static SortPrograms radix(int groupLimit, KeyType type) {
    return of(
        "sort/radix.cl",
        type,
        Program.usualGroup(groupLimit),
        2,
        type == KeyType.LONG ? 12 : 24,
        0);
  }

  static SortPrograms onesweep(int groupLimit, KeyType type) {
    return of("sort/onesweep.cl", type, largestGroup(groupLimit), 2, onesweepItems(type), 0);
  }

  /** Returns the keys of each thread. */
  static int onesweepItems(KeyType type) {
    return type == KeyType.LONG ? 9 : 17;
  }

  static SortPrograms merge(int groupLimit, KeyType type) {
    return of(
        "sort/merge.cl",
        type,
        Program.usualGroup(groupLimit),
        3,
        0,
        type == KeyType.LONG ? 11 : 19);
  }

  static SortPrograms quick(int groupLimit, KeyType type, Variant variant) {
    boolean wide = type == KeyType.LONG;
    return of(
        "sort/quick.cl",
        type,
        largestGroup(groupLimit),
        2,
        wide ? 7 : 14,
        wide ? 9 : 15,
        "CLASS_BITS " + Integer.numberOfTrailingZeros(classes(variant)));
  }

  /** Returns the classes that quicksort deals a segment's keys into. */
  static int classes(Variant variant) {
    return 2 * (QuicksortPhases.maxPivots(variant) + 1);
  }

  /** Returns the specialisations at both widths of key, for checking that they compile. */
  public static List<Program> all(int groupLimit) {
    return Stream.of(KeyType.LONG, KeyType.FLOAT)
        .flatMap(
            type ->
                Stream.of(
                    radix(groupLimit, type),
                    onesweep(groupLimit, type),
                    merge(groupLimit, type),
                    quick(groupLimit, type, Variant.TUNED),
                    quick(groupLimit, type, Variant.PUBLISHED)))
        .map(SortPrograms::program)
        .toList();
  }

  private static int largestGroup(int groupLimit) {
    return groupLimit >= LARGE_GROUP ? LARGE_GROUP : Program.usualGroup(groupLimit);
  }

  private static SortPrograms of(
      String file,
      KeyType type,
      int threads,
      int residentGroups,
      int items,
      int sortItems,
      String... more) {
    return new SortPrograms(
        Program.of(file, threads, keyDefine(type), "ITEMS " + items, "SORT_ITEMS " + sortItems)
            .with(more)
            .withResidentGroups(residentGroups),
        threads * items,
        threads * sortItems);
  }
}
