package dev.nearbench.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.DeviceMemoryException;
import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.dynamic.LeveledIndex.Layout;
import dev.nearbench.internal.keys.KeySource;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The policy of levels, over an engine that only keeps count. */
class LeveledIndexTest {
  private final List<Counted> live = new ArrayList<>();
  private long moved;
  private boolean full;
  private final KeyIndex tree =
      new LeveledIndex<>(
          new Lifetime("backend"),
          new Engine(),
          Layout.TREE,
          KeyType.INT,
          Insertion.MERGE,
          QueryOrder.AS_GIVEN);

  @Test
  void equalBatchesCarryLikeABinaryCounter() {
    IntStream.range(0, 13).forEach(batch -> insert(100));
    assertThat(live).extracting(Counted::size).containsExactly(800, 400, 100);
  }

  @Test
  void anyBatchesLeaveFewLevelsAndLittleMoving() {
    new SplittableRandom(1).ints(2000, 1, 500).forEach(this::insert);
    assertThat(live).hasSizeLessThanOrEqualTo(19);
    assertThat(moved).isLessThan(20L * tree.size());
  }

  @Test
  void anInsertionThatRunsOutOfMemoryChangesNothing() {
    insert(100);
    full = true;
    assertThatThrownBy(() -> insert(100)).isInstanceOf(DeviceMemoryException.class);
    assertThat(tree.size()).isEqualTo(100);
    assertThat(live).extracting(Counted::size).containsExactly(100);
    tree.close();
    assertThat(live).isEmpty();
  }

  private void insert(int size) {
    tree.insert(KeyArray.of(new int[size], new int[size]));
  }

  private record Counted(int size, Consumer<Counted> onRelease) implements RunEngine.Run {
    @Override
    public void release() {
      onRelease.accept(this);
    }
  }

  private final class Engine implements RunEngine<Counted> {
    @Override
    public Counted join(List<Counted> runs, KeySource batch, Insertion insertion) {
      if (full) {
        throw new DeviceMemoryException("full");
      }
      Counted joined =
          new Counted(batch.size() + runs.stream().mapToInt(Counted::size).sum(), live::remove);
      moved += joined.size();
      live.add(joined);
      return joined;
    }

    @Override
    public PendingResult<LongPages> lookup(List<Counted> runs, KeySource keys, QueryOrder order) {
      throw new UnsupportedOperationException();
    }

    @Override
    public PendingResult<int[]> count(
        List<Counted> runs, KeySource lows, KeySource highs, QueryOrder order) {
      throw new UnsupportedOperationException();
    }

    @Override
    public PendingResult<Ranges> report(
        List<Counted> runs, KeySource lows, KeySource highs, QueryOrder order) {
      throw new UnsupportedOperationException();
    }
  }
}
