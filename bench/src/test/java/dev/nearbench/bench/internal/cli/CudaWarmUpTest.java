package dev.nearbench.bench.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CudaWarmUpTest {
  @ParameterizedTest
  @CsvSource({
    "knn a.csv -k 1, true",
    "kmeans a.csv --backend cuda, true",
    "knn a.csv --backend cuda:1, false",
    "knn a.csv --backend=cpu-serial, false",
    "knn --help, false",
    "bench, false"
  })
  void onlyACommandThatMayUseTheFirstCardStartsIt(String line, boolean starts) {
    assertThat(CudaWarmUp.mayUseCuda(List.of(line.split(" ")))).isEqualTo(starts);
  }
}
