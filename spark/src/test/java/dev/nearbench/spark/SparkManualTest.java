package dev.nearbench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ManualExamples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkManualTest {
  @Test
  void examplesCompile(@TempDir Path folder) throws IOException {
    int compiled =
        ManualExamples.compile(
            List.of(Path.of("../docs/spark.md")),
            "import dev.nearbench.spark.*; import org.apache.spark.sql.*;",
            "Dataset<Row> table;",
            folder);
    assertThat(compiled).isPositive();
  }
}
