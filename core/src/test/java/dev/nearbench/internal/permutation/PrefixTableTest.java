package dev.nearbench.internal.permutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Metric;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowMetadata;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrefixTableTest {
  @Test
  void savedPrefixesThatWouldLeadASearchOutOfBoundsAreRefused() {
    assertThat(open(new int[] {2, 0}, 1, 0, 1).prefix(2)).containsExactly(1);
    assertThatIllegalArgumentException().isThrownBy(() -> open(new int[] {3, 0}, 0, 0, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> open(new int[] {2, 0}, 0, 2, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> open(new int[] {2, 0}, 0, -1, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> open(new int[] {2, 0}, new int[6]));
    assertThatIllegalArgumentException().isThrownBy(() -> open(new int[] {2, 0}, 0, 1));
  }

  private static PrefixTable open(int[] pivots, int... prefixes) {
    return PrefixTable.from(
        new IndexFile(
            PermutationType.recipe(),
            Metric.L1,
            RowMetadata.NONE,
            new HeapRows(new float[3], 1, true),
            Map.of(IndexFile.PIVOTS, pivots, IndexFile.PREFIXES, prefixes)));
  }
}
