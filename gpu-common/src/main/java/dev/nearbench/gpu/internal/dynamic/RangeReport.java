package dev.nearbench.gpu.internal.dynamic;

import dev.nearbench.KeyType;
import dev.nearbench.Ranges;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.dynamic.ListedRanges;
import dev.nearbench.internal.keys.HostKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lists the entries of ranges with a thread for each entry, so that long and short ranges cost
 * alike. An entry's place is its rank in its own run plus its ranks in the others.
 */
final class RangeReport {
  private final Gpu gpu;
  private final Program program;
  private final int queries;
  private final List<Part> parts = new ArrayList<>();

  /** Where each range lies in one run. */
  private record Part(DeviceEntries run, Buffer firsts, Buffer counts) {}

  private RangeReport(Gpu gpu, KeyType type, int queries) {
    this.gpu = gpu;
    this.program = DeviceRun.program(gpu, type);
    this.queries = queries;
  }

  /** Queues a report in the buffers of {@code owner}, and returns how to read it. */
  static Supplier<Ranges> of(
      Gpu gpu, Buffers owner, Buffers scratch, List<DeviceRun> runs, Queries lows, Buffer highs) {
    KeyType type = lows.ordered().type();
    int queries = lows.ordered().count();
    RangeReport report = new RangeReport(gpu, type, queries);
    Buffer offsets = owner.words(queries, 0);
    for (DeviceRun run : runs) {
      Part part = new Part(run.entries(), words(scratch, queries), words(scratch, queries));
      lows.locate(run, highs, offsets, part.firsts(), part.counts());
      report.parts.add(part);
    }
    int total = ListedRanges.checkedTotal(Scans.reduce(gpu, offsets, queries));
    Scans.scan(gpu, offsets, queries, offsets);
    DeviceEntries listed = DeviceEntries.allocate(owner, type, total, true);
    for (int part = 0; part < runs.size(); part++) {
      report.write(part, offsets, listed);
    }
    return () -> {
      HostKeys entries = HostKeys.allocate(type, total, true);
      listed.download(gpu, entries);
      return new ListedRanges(gpu.readInts(offsets, queries), entries);
    };
  }

  private void write(int index, Buffer offsets, DeviceEntries listed) {
    Part part = parts.get(index);
    int hits = (int) Scans.reduce(gpu, part.counts(), queries);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer starts = words(scratch, queries);
      Buffer ranges = words(scratch, hits);
      Buffer places = words(scratch, hits);
      Scans.scan(gpu, part.counts(), queries, starts);
      gpu.launchOver(program, "list_hits", hits, hits, starts, offsets, queries, ranges, places);
      for (int i = 0; i < parts.size(); i++) {
        Part other = parts.get(i);
        if (i != index) {
          gpu.launchOver(
              program,
              "rank_hits",
              hits,
              hits,
              ranges,
              starts,
              part.firsts(),
              part.run().keys(),
              other.run().keys(),
              other.firsts(),
              other.counts(),
              i < index ? 1 : 0,
              places);
        }
      }
      gpu.launchOver(
          program,
          "write_hits",
          hits,
          hits,
          ranges,
          starts,
          part.firsts(),
          part.run().keys(),
          part.run().values(),
          places,
          listed.keys(),
          listed.values());
    }
  }

  private static Buffer words(Buffers owner, int count) {
    return owner.bytes((long) count * Integer.BYTES);
  }
}
