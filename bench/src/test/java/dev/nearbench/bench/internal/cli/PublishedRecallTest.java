package dev.nearbench.bench.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.io.PointFiles;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.PointFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishedRecallTest {
  @Test
  void partsOfUnequalLengthAddUp(@TempDir Path folder) throws IOException {
    Points data = Points.of(new float[] {0, 10, 20, 30}, 1);
    Points queries = Points.of(new float[] {1, 11, 21, 31}, 1);
    PointFiles.write(folder.resolve("data.npy"), data);
    Dataset input =
        new Dataset(
            PointFile.read(folder.resolve("data.npy"), new Columns("")),
            Optional.of(queries),
            Metric.L2,
            Optional.of(new Dataset.Truth(new int[] {0, 1, 2, 3}, 1)));
    PublishedRecall recall = PublishedRecall.of(input, 1).orElseThrow();
    // This index lacks the last query's neighbour.
    try (Backend backend = Backends.open("cpu-serial");
        KnnIndex index = backend.bruteForce(SourcePoints.slice(data, 0, 3))) {
      recall.add(0, index.search(SourcePoints.slice(queries, 0, 1), 1));
      recall.add(1, index.search(SourcePoints.slice(queries, 1, 3), 1));
    }
    assertThat(recall.describe()).endsWith(": 0.75");
    assertThat(PublishedRecall.of(input, 2)).isEmpty();
  }
}
