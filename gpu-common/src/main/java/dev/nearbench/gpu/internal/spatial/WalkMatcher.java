package dev.nearbench.gpu.internal.spatial;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/**
 * Finds the keys below each query's limit.
 *
 * @param limitStep 1 if each query has a limit of its own, and 0 if they share the first
 */
record WalkMatcher(
    Gpu gpu,
    DeviceIndex index,
    Program program,
    DeviceIndex.Batch all,
    Buffer limits,
    int limitStep)
    implements Matcher {
  @Override
  public void count(Buffer counts) {
    index.launch(gpu, program, "count_matches", all, limits, limitStep, counts);
  }

  @Override
  public void list(int first, int count, Buffer offsets, Buffer keys) {
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceIndex.Batch some =
          count == all.count()
              ? all
              : index.batch(gpu, scratch, all.queries(), all.metric(), first, count);
      index.launch(gpu, program, "list_matches", some, limits, limitStep, offsets, first, keys);
    }
  }
}
