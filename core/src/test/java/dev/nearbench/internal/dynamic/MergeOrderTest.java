package dev.nearbench.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergeOrderTest {
  @Test
  void aLongBatchIsCopiedOnceAndTheOrderOfPartsIsKept() {
    List<String> made = new ArrayList<>();
    MergeOrder.mergeAll(
        List.of("aaaa", "bb", "c", "dddddddddd"),
        String::length,
        (earlier, later) -> {
          made.add(earlier + later);
          return earlier + later;
        });
    assertThat(made).containsExactly("bbc", "aaaabbc", "aaaabbcdddddddddd");
  }
}
