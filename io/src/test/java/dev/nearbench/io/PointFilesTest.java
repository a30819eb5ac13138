package dev.nearbench.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Points;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PointFilesTest {
  private static final Path FORMATS = Path.of("src/test/resources/formats");

  @TempDir Path folder;

  @Test
  void optionsChooseTheColumnsAndTheHeader() throws IOException {
    Path file = Files.writeString(folder.resolve("p.csv"), "7,8,9\n1,2,3\n4,5,6\n");
    assertThat(PointFiles.read(file).size()).isEqualTo(3);
    assertThat(
            PointFiles.read(file, ReadOptions.defaults().withHeader(true).withColumns("3,1"))
                .toArray())
        .containsExactly(3, 1, 6, 4);
  }

  @Test
  void queriesAreMatchedToTheDataByName() throws IOException {
    Points data = PointFiles.read(Files.writeString(folder.resolve("p.csv"), "a,b\n1,2\n"));
    Path queries = Files.writeString(folder.resolve("q.csv"), "B,A\n4,3\n");
    assertThat(PointFiles.readQueries(queries, data).toArray()).containsExactly(3, 4);
  }

  @Test
  void aBenchmarkFileGivesItsQueriesAndNeighbours() throws IOException {
    Path file = FORMATS.resolve("good.hdf5");
    assertThat(PointFiles.readQueries(file, PointFiles.read(file)).toArray()).startsWith(180, 120);
    assertThat(
            Stream.of(PointFiles.readTrueNeighbors(file).orElseThrow()).flatMapToInt(IntStream::of))
        .containsExactly(2, 0);
  }

  @Test
  void pairDistancesAreReadAndAFaultNamesTheFile() throws IOException {
    Path file = Files.writeString(folder.resolve("d.txt"), "1 2 0.5\n1 3 2\n2 3 1.5\n");
    assertThat(PointFiles.readDistances(file).distance(2, 1)).isEqualTo(1.5f);
    Files.writeString(file, "1 2 0.5\n1 3 2\n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.readDistances(file))
        .withMessageStartingWith(file.toString());
  }
}
