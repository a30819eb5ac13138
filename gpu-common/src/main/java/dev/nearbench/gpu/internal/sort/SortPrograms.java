package dev.nearbench.gpu.internal.sort;

import dev.nearbench.KeyType;
import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.sort.QuicksortSteps;
import java.util.List;
import java.util.stream.Stream;

/**
 * The sorts' kernels with their tuning. Tiles are as large as 32 KB of local memory allows.
 *
 * @param scattered the keys of a tile that is scattered
 * @param sorted the keys of a tile that is sorted or merged
 */
public record SortPrograms(Program program, int scattered, int sorted) {
  /** Returns the define that gives {@code sort/key.h} its type. */
  public static String keyDefine(KeyType type) {
    return "KEY_" + type.name();
  }

  static SortPrograms radix(int groupLimit, KeyType type) {
    return of(
        "sort/radix.cl",
        groupLimit,
        type,
        Integer.getInteger("ri", type == KeyType.LONG ? 12 : 20),
        Integer.getInteger("rg", 3));
  }

  static SortPrograms merge(int groupLimit, KeyType type) {
    return of("sort/merge.cl", groupLimit, type, 0, Integer.getInteger("mg", 4));
  }

  static SortPrograms quick(int groupLimit, KeyType type, Variant variant) {
    int classBits = Integer.numberOfTrailingZeros(classes(variant));
    return of(
        "sort/quick.cl",
        groupLimit,
        type,
        Integer.getInteger("qi", type == KeyType.LONG ? 10 : 16),
        Integer.getInteger("qg", 3),
        "CLASS_BITS " + classBits);
  }

  /** Returns the classes that quicksort deals a segment's keys into. */
  static int classes(Variant variant) {
    return 2 * (QuicksortSteps.mostPivots(variant) + 1);
  }

  /** Returns every specialisation, for checking that they compile. */
  public static List<Program> all(int groupLimit) {
    return Stream.of(KeyType.values())
        .flatMap(
            type ->
                Stream.of(
                    radix(groupLimit, type),
                    merge(groupLimit, type),
                    quick(groupLimit, type, Variant.TUNED),
                    quick(groupLimit, type, Variant.PUBLISHED)))
        .map(SortPrograms::program)
        .toList();
  }

  private static SortPrograms of(
      String file, int groupLimit, KeyType type, int items, int residentGroups, String... more) {
    int threads = groupLimit >= 256 ? Integer.getInteger("th", 256) : Program.SMALL_GROUP;
    int sortItems = Integer.getInteger("si", type == KeyType.LONG ? 11 : 15);
    String[] defines =
        Stream.concat(
                Stream.of(
                    keyDefine(type),
                    "ITEMS " + items,
                    "SORT_ITEMS " + sortItems,
                    System.getProperty("def", "NONE")),
                Stream.of(more))
            .toArray(String[]::new);
    return new SortPrograms(
        Program.of(file, threads, defines).withResidentGroups(residentGroups),
        threads * items,
        threads * sortItems);
  }
}
