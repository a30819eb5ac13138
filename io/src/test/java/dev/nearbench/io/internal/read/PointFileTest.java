package dev.nearbench.io.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Points;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delimited text, as people save it. */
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
        "#x y\n1,2\n#more\n3.5,-4",
        "1,2\n\n,\n3.5,-4",
        "Survey of May 2024\n\nx,y\n1,2\n3.5,-4",
        "Survey, by the river\nx,y\n1,2\n3.5,-4",
        "Survey;\n;\nx;y\n1;2\n3,5;\u22124",
        "Scan 3 of 12\n1 2\n3.5 -4",
        "sep=;\nx;y\n1,0;2\n3,5;-4",
        "1,0 2\n3,5 -4",
        "1\t2\n3,5\t-4",
        "x,y\n1,2\n\"3,5\",-4",
        "1 \t2\n3.5\t\t-4",
        "1|2\n3.5|-4",
        "2\nwater\nO 1 2\nH 3.5 -4",
        ",x,y\n0,1,2\n1,3.5,-4",
        ",0,1\n0,1,2\n1,3.5,-4",
        "\"\",\"x\",\"y\"\n\"1\",1,2\n\"2\",3.5,-4",
        "name,x,y,note\n\"Route 66, \"\"north\"\"\",1,2,\nb,3.5,-4,\"two\nlines\"",
        "x,y,when\n1,2,2024-05-01\n3.5,-4,2024-05-02",
        "x,y\nm,m\n1,2\n3.5,-4",
        "//X,Y\n2\n1,2\n3.5,-4",
        "2\nenergy = -76.4\nO 1 2\nH 3.5 -4",
        "name,x,y\nStore 1001 North,1,2\nStore 1002 South,3.5,-4",
        "1600 Main St\t1\t2\n1700 Main St\t3.5\t-4",
        "\"x\" \"y\"\n\"1\" 1 2\n\"2\" 3.5 -4",
        "Survey,2024\nx,y\n1,2\n3.5,-4",
        ",,x,y\n0,0,1,2\n0,1,3.5,-4",
        "0,1\n1.0,2.0\n3.5,-4.0",
        "1,2\n#7,8\n# 2 more, 3 less\n3.5,-4"
      })
  void textReadsAlikeHoweverItWasSaved(String text) throws IOException {
    Points points = read(text.getBytes(UTF_8), "");
    assertThat(points.dim()).isEqualTo(2);
    assertThat(points.toArray()).containsExactly(1, 2, 3.5f, -4);
  }

  @Test
  void otherEncodingsAndTheShortestFileAreRead() throws IOException {
    assertThat(read("\uFEFFx\ty\r\n1\t2\r\n".getBytes(StandardCharsets.UTF_16LE), "y").toArray())
        .containsExactly(2);
    assertThat(read("Ort;x\nKöln;1,5\n".getBytes(StandardCharsets.ISO_8859_1), "").toArray())
        .containsExactly(1.5f);
    assertThat(read("7".getBytes(UTF_8), "").toArray()).containsExactly(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x,y", "X,Y", "2-3", "2-", "2,y"})
  void columnsAreChosenByNameOrNumber(String columns) throws IOException {
    byte[] text = "A title\nname,x,y\n\"Smith, \"\"J\"\"\",1,2\n,3,4\n".getBytes(UTF_8);
    assertThat(read(text, columns).toArray()).containsExactly(1, 2, 3, 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "1,2~3|line 2 has 1 columns",
        "1,2~3,|line 2, column 2 has no value",
        "1,~3,4|line 1, column 2 has no value",
        "1,2~3,4,5|line 2 has 3 columns",
        "1,abc~3,4|line 1, column 2 is 'abc'",
        "NaN,NaN~3,4|line 1, column 1 is 'NaN'",
        "1,2~3,1e999|line 2, column 2",
        "1,2~3,4f|'4f'",
        "1,2~3,4\0005|line 2, column 2 is '4 5'",
        "~|empty",
        "name,place~A,POINT Z (1 2 3)~B,POINT Z (4 5 6)|no column of plain numbers",
        "1;2~#NV;4,5|line 2 starts with #",
        "x,y,name~,,A~3,4,B|line 2, column 1 has no value",
        "name,x,y~A,-,-~B,3,4|line 2, column 2 is '-'",
        "name,x,y~A~B,3,4|line 2 has 1 columns",
        "x~1,5~2,5|decimal commas",
        "1,2~#N/A,#N/A|line 2 starts with #",
        "red,1,2~#ff0000,3,4|line 2 starts with #",
        "a,,~b,1,2~c,3,4|line 1, column 2 has no value",
        "1,2~x,y~3,4|line 2, column 1 is 'x'",
        "1,2~Total,6~3,4|line 2, column 1",
        "1,5;2~3.5;4|one decimal mark",
        "1.234,5;2|thousands separator",
        "\"1,234\",2~\"5,678\",3|decimals or thousands",
        "x,y~1,5,2,5|names 2 columns",
        "5~1,2~3,4|nor the number of rows",
        "1,2,a~3,4,\"b~5,6,c~7,8,d|line 2, column 3 opens a quote"
      })
  void aFaultIsNamedWithItsPlace(String lines, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(lines.replace('~', '\n').getBytes(UTF_8), ""))
        .withMessageContainingAll("points.csv", complaint);
  }

  @Test
  void aColumnThatGainsNumbersLateIsNotLeftOutSilently() {
    byte[] text = ("1,\n".repeat(300) + "1,2\n").replaceFirst("^", "x,y\n").getBytes(UTF_8);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text, ""))
        .withMessageContaining("column 2");
  }

  private Points read(byte[] content, String columns) throws IOException {
    return PointFile.read(Files.write(folder.resolve("points.csv"), content), new Columns(columns))
        .points();
  }
}
