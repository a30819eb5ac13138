package dev.nearbench.bench.internal.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Points;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PointFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2\n3.5,-4\n",
        "1,2\r\n3.5,-4",
        "\uFEFF1,2\r\n3.5,-4\r\n\r\n",
        "x,y\n1,2\n3.5,-4\n",
        "\"x\";\"y\"\n\"1\";\"2\"\n3.5;-4\n",
        "1\t2\t\n3.5\t-4\t\n",
        "# a comment, with a comma\n  1   2\n3.5  -4e0\n",
        "1, 2\n+3.5, -4\n,\n",
        "1,2\r3.5,-4\r",
        "#x y\n1,2\n# more\n3.5,-4"
      })
  void textReadsAlikeHoweverItWasSaved(String text) throws IOException {
    Points points = read("points.csv", text.getBytes(UTF_8), "");
    assertThat(points.dim()).isEqualTo(2);
    assertThat(points.toArray()).containsExactly(1, 2, 3.5f, -4);
  }

  @Test
  void excelsUnicodeTextIsRead() throws IOException {
    assertThat(
            read("points.txt", "\uFEFFx\ty\r\n1\t2\r\n".getBytes(StandardCharsets.UTF_16LE), "y")
                .toArray())
        .containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x,y", "2-3", "2-", "2,y"})
  void columnsAreChosenByNameOrNumber(String columns) throws IOException {
    byte[] text = "name,x,y\n\"Smith, \"\"J\"\"\",1,2\n,3,4\n".getBytes(UTF_8);
    assertThat(read("points.csv", text, columns).toArray()).containsExactly(1, 2, 3, 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,2/3|line 2, column 2 has no value",
        "1,2/3,4,5|line 2 has 3 columns",
        "1,abc/3,4|line 1, column 2 is 'abc'",
        "NaN,NaN/3,4|line 1, column 1 is 'NaN'",
        "1,2/3,1e99|line 2, column 2",
        "1,5;2,5|decimal point",
        "1,2/3,4f|'4f'",
        ",x,y/0,1,2|row numbers",
        "/|empty",
        "1,2/,/3,4|line 2 has no values",
        "1,2/#N/A,#N/A|line 2 starts with #"
      })
  void aFaultIsNamedWithItsPlace(String lines, String complaint) {
    assertThatThrownBy(() -> read("bad.csv", lines.replace('/', '\n').getBytes(UTF_8), ""))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("bad.csv", complaint);
  }

  @Test
  void vecsAreReadAndATruncatedOneIsRefused() throws IOException {
    ByteBuffer floats = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
    floats.putInt(2).putFloat(1).putFloat(2).putInt(2).putFloat(3).putFloat(4);
    assertThat(read("a.fvecs", floats.array(), "2").toArray()).containsExactly(2, 4);
    assertThat(read("a.ivecs", new byte[] {1, 0, 0, 0, 1, 1, 0, 0}, "").toArray())
        .containsExactly(257);
    assertThatThrownBy(() -> read("b.fvecs", Arrays.copyOf(floats.array(), 20), ""))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> read("b.bin", floats.array(), ""))
        .hasMessageContaining("not UTF-8 text");
  }

  private Points read(String name, byte[] content, String columns) throws IOException {
    return PointFile.read(Files.write(folder.resolve(name), content), new Columns(columns))
        .points();
  }
}
