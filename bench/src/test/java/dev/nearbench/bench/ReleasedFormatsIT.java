package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that earlier releases saved. They are never to be regenerated. */
class ReleasedFormatsIT {
  @TempDir Path folder;

  @BeforeEach
  void link() throws IOException {
    Files.createSymbolicLink(
        folder.resolve("old"), Path.of("src/test/resources/released/1").toAbsolutePath());
  }

  @Test
  void aRunGivesTheRowsAndTheVerdictThatItGave() throws Exception {
    assertReportsItsSavedRows("old/run");
    assertThat(folder.resolve("report/index.html"))
        .content()
        .contains("A tree beats a scan.", ">holds<");
  }

  @Test
  void aRunOnAGpuGivesItsRowsAndComparesWithTheBundledReference() throws Exception {
    assertReportsItsSavedRows("old/reference");
    assertThat(Launched.in(folder, "compare old/reference reference").output())
        .contains("A: NVIDIA H100 80GB HBM3", "large-sort n=67108864: merge-sort on opencl");
  }

  @Test
  void aStudyPlansItsCells() throws Exception {
    assertThat(
            Launched.in(folder, "bench old/study.yaml --dry-run --backend cpu-parallel").output())
        .contains(
            "size: kd-tree on cpu-parallel: data=uniform n=50000 queries=100 dim=2 k=10 metric=l2 threads=1",
            "Cells: 4.");
  }

  /**
   * Its points are at 5000000.25, 5000001.33 and 5000003.01 east, which float32 alone would blur.
   */
  @Test
  void anIndexAnswersWithItsOriginAndItsColumns() throws Exception {
    Files.writeString(folder.resolve("q.csv"), "North,East\n7,5000000.8\n");
    assertThat(Launched.in(folder, "knn old/index.nbi q.csv -k 1").output())
        .containsPattern("\n0,0,1,0\\.5(3|2999)");
  }

  /** Writes a run's report to "report". A later release may add columns at the end of each row. */
  private void assertReportsItsSavedRows(String run) throws Exception {
    Launched.in(folder, "report " + run + " --out report").output();
    List<String> saved = Files.readAllLines(folder.resolve(run).resolve("results.csv"));
    assertThat(Files.readAllLines(folder.resolve("report/results.csv")))
        .zipSatisfy(saved, (now, then) -> assertThat(now).startsWith(then));
  }
}
