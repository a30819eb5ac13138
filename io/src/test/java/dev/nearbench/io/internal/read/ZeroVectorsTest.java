package dev.nearbench.io.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Metric;
import dev.nearbench.io.PointFiles;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An angular benchmark file marks an item that has no embedding with a zero vector. */
class ZeroVectorsTest {
  @TempDir Path folder;

  @Test
  void theyAreLeftOutOfTheDataTheQueriesAndTheTruthOnlyByAngle() throws IOException {
    Path file = folder.resolve("a.hdf5");
    try (WritableHdfFile hdf = HdfFile.write(file)) {
      hdf.putAttribute("distance", "angular");
      hdf.putDataset("train", new float[][] {{2, 0}, {0, 0}, {1, 1}, {0, 3}});
      hdf.putDataset("test", new float[][] {{0, 0}, {1, 5}});
      hdf.putDataset("neighbors", new int[][] {{0, 1, 2}, {3, 1, 2}});
    }
    List<String> notes = new ArrayList<>();
    Dataset read =
        Dataset.load(file, Optional.empty(), new Columns(""), Optional.empty(), notes::add);
    assertThat(read.data().points().toArray()).containsExactly(2, 0, 1, 1, 0, 3);
    assertThat(PointFiles.rowNumbers(PointFiles.read(file))).containsExactly(0, 2, 3);
    assertThat(PointFiles.rowNumbers(read.queries().orElseThrow())).containsExactly(1);
    assertThat(read.truth().orElseThrow().rows()).isDeepEqualTo(new int[][] {{2, 1}});
    assertThat(notes).anyMatch(note -> note.contains("1 of 4 rows are left out"));
    assertThat(
            Dataset.load(
                    file, Optional.empty(), new Columns(""), Optional.of(Metric.L2), note -> {})
                .data()
                .points()
                .size())
        .isEqualTo(4);
  }
}
