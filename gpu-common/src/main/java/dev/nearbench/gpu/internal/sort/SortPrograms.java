package dev.nearbench.gpu.internal.sort;

import dev.nearbench.KeyType;
import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.sort.QuicksortSteps;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The sorts' kernels with their tuning. Tiles are about as large as local memory allows: the longer
 * a class's run of stores, the fewer of them fill only part of a memory sector.
 *
 * @param scattered the keys of a tile that is scattered
 * @param sorted the keys of a tile that is sorted or merged
 */
public record SortPrograms(Program program, int scattered, int sorted) {
  private static final int ROOMY_BYTES = 48 << 10;

  /** Returns the define that gives {@code sort/key.h} its type. */
  public static String keyDefine(KeyType type) {
    return "KEY_" + type.name();
  }

  static SortPrograms radix(Device.Limits limits, KeyType type) {
    return of("sort/radix.cl", limits, type, type == KeyType.LONG ? 12 : 24, 0, 2);
  }

  static SortPrograms onesweep(Device.Limits limits, KeyType type) {
    int items = (limits.localBytes() >= ROOMY_BYTES ? 128 : 96) / type.bytes();
    return of(
        "sort/onesweep.cl",
        limits,
        type,
        Integer.getInteger("ri", items),
        0,
        Integer.getInteger("rg", 2));
  }

  static SortPrograms merge(Device.Limits limits, KeyType type) {
    return of("sort/merge.cl", limits, type, 0, type == KeyType.LONG ? 11 : 19, 3);
  }

  static SortPrograms quick(Device.Limits limits, KeyType type, Variant variant) {
    boolean wide = type == KeyType.LONG;
    return of(
        "sort/quick.cl",
        limits,
        type,
        Integer.getInteger("qi", wide ? 10 : 16),
        Integer.getInteger("si", wide ? 11 : 15),
        Integer.getInteger("qg", 4),
        "CLASS_BITS " + Integer.numberOfTrailingZeros(classes(variant)));
  }

  /** Returns the classes that quicksort deals a segment's keys into. */
  static int classes(Variant variant) {
    return 2 * (QuicksortSteps.mostPivots(variant) + 1);
  }

  /** Returns every specialisation, for checking that they compile. */
  public static List<Program> all(Device.Limits limits) {
    return Stream.of(KeyType.LONG, KeyType.FLOAT)
        .flatMap(
            type ->
                Stream.of(
                    radix(limits, type),
                    onesweep(limits, type),
                    merge(limits, type),
                    quick(limits, type, Variant.TUNED),
                    quick(limits, type, Variant.PUBLISHED)))
        .map(SortPrograms::program)
        .toList();
  }

  private static SortPrograms of(
      String file,
      Device.Limits limits,
      KeyType type,
      int items,
      int sortItems,
      int residentGroups,
      String... more) {
    int threads = Integer.getInteger("th", Program.usualGroup(limits.groupSize()));
    List<String> defines =
        new ArrayList<>(List.of(keyDefine(type), "ITEMS " + items, "SORT_ITEMS " + sortItems));
    defines.addAll(List.of(more));
    defines.add("WINDOW " + Integer.getInteger("win", 4)); // TUNE
    return new SortPrograms(
        new Program(file, threads, residentGroups, 0, List.copyOf(defines)),
        threads * items,
        threads * sortItems);
  }
}
