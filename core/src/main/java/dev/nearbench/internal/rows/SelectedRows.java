package dev.nearbench.internal.rows;

import dev.nearbench.internal.Sizes;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Chosen rows of another source, which are gathered as they are read. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SelectedRows(RowSource base, int[] ids) implements RowView {
  private static final int GATHERED_VALUES = 1 << 22;

  @Override
  public long size() {
    return ids.length;
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    int step = Sizes.ceilDiv(GATHERED_VALUES, dim());
    for (int done = 0, length; done < count; done += length) {
      length = Math.min(step, count - done);
      int start = (int) first + done;
      base.select(Arrays.copyOfRange(ids, start, start + length))
          .read(0, length, target, offset + done * dim());
    }
  }

  @Override
  public RowSource select(int[] chosen) {
    return base.select(IntStream.of(chosen).map(row -> ids[row]).toArray());
  }
}
