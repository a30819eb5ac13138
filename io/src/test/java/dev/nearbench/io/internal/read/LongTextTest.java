package dev.nearbench.io.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text of many blocks, which several threads split while each line is surely one record. */
class LongTextTest {
  private static final int ROWS = 20_000;

  @TempDir Path folder;

  /** Every hundredth row of the second half has the name. A ~ stands for a line's end. */
  static Stream<Arguments> forms() {
    return Stream.of("\n", "\r\n", "\r")
        .flatMap(
            end ->
                Stream.of("plain", "\"a, \"\"b\"\"\"", "\"two~lines\"", "5\" pipe", "caf\u00e9")
                    .flatMap(
                        name ->
                            Stream.of("UTF-8", "UTF-16")
                                .map(charset -> Arguments.of(end, name, charset))));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyRowIsReadAndAFaultNamesItsLine(String end, String name, String charset)
      throws IOException {
    StringBuilder text = new StringBuilder("\"name\",x,y~");
    double[] expected = new double[2 * ROWS];
    for (int row = 0; row < ROWS; row++) {
      expected[2 * row] = row + 0.5;
      expected[2 * row + 1] = -row % 7;
      text.append(row > ROWS / 2 && row % 100 == 0 ? name : "p")
          .append(',')
          .append(row)
          .append(".5,")
          .append(-row % 7);
      text.append(row % 1000 == 0 ? "~~" : "~");
    }
    Path file = folder.resolve("long.csv");
    Files.writeString(file, text.toString().replace("~", end), Charset.forName(charset));
    assertThat(SourcePoints.doublesOf(PointFiles.read(file))).isEqualTo(expected);

    long lines = text.chars().filter(c -> c == '~').count();
    Files.writeString(file, (text + "p,1.5,oops~").replace("~", end), Charset.forName(charset));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(file))
        .withMessageContaining("line " + (lines + 1) + ", column 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "p;1,5;2.5|earlier numbers have",
        "p;1.5|has 2 columns",
        "#N/A;1.5;2.5|starts with #",
        "Total;30000.0;50000.0|totals the rows above",
        "p;1e999;2.5|not a finite number",
        "'\"p\np;1.5;2.5\";1.5;2.5'|opens a quote"
      })
  void aFaultAmongPlainRowsIsFound(String row, String complaint) throws IOException {
    String plain = "p;1.5;2.5\n".repeat(ROWS);
    Path file =
        Files.writeString(folder.resolve("long.csv"), "name;x;y\n" + plain + row + "\n" + plain);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(file))
        .withMessageContainingAll("line " + (ROWS + 2), complaint);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5\" pipe"})
  void aRowOfTooManyColumnsIsNamedByItsLine(String start) throws IOException {
    Path file = folder.resolve("wide.csv");
    Files.writeString(
        file, "x,y\n" + "1.5,2.5\n".repeat(ROWS) + start + "1,".repeat(17_000) + "1\n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(file))
        .withMessageContaining("starts in line " + (ROWS + 2) + " has more than");
  }
}
