package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.store.Shortlist;
import dev.nearbench.internal.permutation.Agreement;

/** For each pivot, the objects that list it. */
public record InvertedFile(Gpu gpu, Agreement layout, Buffer bounds, Buffer postings) {
  public static Program program(int groupLimit) {
    return Program.of(
        "permutation/inverted.cl",
        Program.usualGroup(groupLimit),
        "BLOCK_BITS " + Agreement.BLOCK_BITS,
        "LEVELS " + Agreement.LEVELS);
  }

  static InvertedFile build(Gpu gpu, Buffers owner, Agreement layout, Buffer entries) {
    Program program = gpu.fit(InvertedFile::program);
    int count = layout.size() * layout.prefix();
    int places = (int) layout.lists() + 1;
    Buffer bounds = owner.words(places, 0);
    Buffer postings = owner.bytes((long) count * Integer.BYTES);
    gpu.launchOver(
        program, "count_postings", count, entries, count, layout.prefix(), layout.pivots(), bounds);
    Scans.scan(gpu, bounds, places, bounds);
    gpu.launchOver(
        program,
        "write_postings",
        count,
        entries,
        count,
        layout.prefix(),
        layout.pivots(),
        bounds,
        postings);
    return new InvertedFile(gpu, layout, bounds, postings);
  }

  /** Returns the scratch bytes that {@link #pick} needs for each query. */
  long queryBytes() {
    return (long) layout.blocks() * Agreement.BLOCK * Short.BYTES;
  }

  /** Queues the filling of a shortlist, from its queries' prefixes. */
  void pick(Buffer prefixes, Shortlist shortlist) {
    Program program = gpu.fit(InvertedFile::program);
    int rows = shortlist.rows();
    try (Buffer levels = gpu.allocate(rows * queryBytes())) {
      gpu.launch(
          program,
          "sum_agreements",
          rows * layout.blocks(),
          bounds,
          postings,
          layout.pivots(),
          prefixes,
          rows,
          layout.prefix(),
          layout.shift(),
          levels);
      gpu.launch(
          program,
          "pick_candidates",
          rows,
          levels,
          layout.blocks(),
          shortlist.length(),
          shortlist.ids());
    }
  }
}
