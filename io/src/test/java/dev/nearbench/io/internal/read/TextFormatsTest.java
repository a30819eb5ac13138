package dev.nearbench.io.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nearbench.Points;
import dev.nearbench.io.PointFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that is not a plain table, and text from a pipe. A ~ stands for a line's end. */
class TextFormatsTest {
  private static final double[] POINTS = {0.5, 0, 0, 4, 0, 1.5, 0, 5, -2};

  /** Files that all hold {@link #POINTS}. */
  private static final Map<String, String> FILES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry(
                  "a.obj",
                  "# mesh~mtllib a.mtl~o a~v 0.5 0 0~v 4 0 1.5 # top~vn 0 0 1~vt 0 1~f 1 2 3~v\t0 5 -2~f 1/1/1 2/1/1 3/1/1"),
              Map.entry("colours.obj", "v 0.5 0 0 1 1 1~v 4 0 1.5 0 0 0~v 0 5 -2 1 0 1~f 1 2 3"),
              Map.entry("a.off", "OFF~# mesh~3 1 3~~0.5 0 0~4 0 1.5~0 5 -2~3 0 1 2"),
              Map.entry("joined.off", "OFF3 1 0~0.5 0 0~4 0 1.5~0 5 -2~3 0 1 2"),
              Map.entry(
                  "colours.off", "COFF 3 0 0~0.5 0 0 9 9 9 255~4 0 1.5 1 1 1 255~0 5 -2 3 3 3 255"),
              Map.entry(
                  "a.pts", "3~0.5 0 0 -900 250 250 250~4 0 1.5 -1300 10 10 10~0 5 -2 -905 1 2 3"),
              Map.entry("two-scans.pts", "1~0.5 0 0 -900~2~4 0 1.5 -1300~0 5 -2 -905"),
              Map.entry("colours.xyz", "0.5 0 0 117 73 49~4 0 1.5 91 87 74~0 5 -2 74 59 56"),
              Map.entry("named.xyz", "//time X Y Z~7 0.5 0 0~8 4 0 1.5~9 0 5 -2"),
              Map.entry("water.xyz", "3~~O 0.5 0 0 -0.8~H 4 0 1.5 0.4~H 0 5 -2 0.4"),
              Map.entry(
                  "a.arff",
                  "% three~@RELATION 'a b'~@attribute id integer~@attribute 'the name' string~@attribute a real~@attribute b NUMERIC~@attribute c real [-2,2]~@attribute class{1,2}~@DATA~7,'it\\'s, 5%',0.5,0,0,1~% more~8, ?, 4, 0, 1.5, 2, {3}~9 c 0 5 -2 1 % last"),
              Map.entry(
                  "sparse.arff",
                  "@relation s~@attribute a real~@attribute b real~@attribute c real~@attribute class {p,q}~@data~{0 0.5}~{0 4, 2 1.5, 3 q}, {2}~{1 5,2 -2}"),
              Map.entry("hash.txt", "# 0.5 0 0~\" 4 0 1.5~total 0 5 -2"),
              Map.entry("comma.txt", ", 0.5 0 0~1999 4 0 1.5~; 0 5 -2"),
              Map.entry("tab.txt", "the\t0.5 0 0~\"\t4 0 1.5~of\t0 5 -2"),
              Map.entry("a.vec", "3 3~</s> 0.5 0 0 ~#tag 4 0 1.5 ~\"a 0 5 -2 "),
              Map.entry("nodes.emb", "3 3~17 0.5 0 0~4 4 0 1.5~9 0 5 -2")));

  @TempDir Path folder;

  static List<String> names() {
    return List.copyOf(FILES.keySet());
  }

  @ParameterizedTest
  @MethodSource("names")
  void everyFormatGivesTheSamePointsHoweverItIsSaved(String name) throws IOException {
    Path plain = write(name, FILES.get(name));
    Path windows = write("windows-" + name, "\uFEFF" + FILES.get(name).replace("~", "\r~") + "\r~");
    Path zipped = folder.resolve(name + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      Files.copy(plain, out);
    }
    for (Path file : List.of(plain, windows, zipped)) {
      Points points = PointFiles.read(file);
      assertThat(points.dim()).isEqualTo(3);
      assertThat(points.toDoubleArray()).containsExactly(POINTS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.obj", "a.off", "a.arff", "a.vec", "hash.txt", "named.xyz"})
  void standardInputIsKnownByItsFirstLines(String name) throws IOException {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(FILES.get(name).replace('~', '\n').getBytes(UTF_8)));
    try {
      assertThat(PointFiles.read(Path.of("-")).toDoubleArray()).containsExactly(POINTS);
    } finally {
      System.setIn(before);
    }
  }

  @Test
  void aNamedPipeIsReadWholeThoughItsStartIsSampled() throws Exception {
    Path pipe = folder.resolve("pipe");
    assumeTrue(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0);
    double[] values = new SplittableRandom(5).doubles(40_000).toArray();
    String text =
        IntStream.range(0, values.length)
            .mapToObj(at -> values[at] + (at % 2 == 0 ? "," : "\n"))
            .collect(Collectors.joining("", "a,b\n", ""));
    CompletableFuture<Path> writer =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                return Files.writeString(pipe, text);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    assertThat(PointFiles.read(pipe).toDoubleArray()).isEqualTo(values);
    writer.get();
  }

  @Test
  void anyWordIsKeptAsItsLabel() throws IOException {
    List<String> odd =
        List.of(
            "\"",
            "#",
            ",",
            "1999",
            "0.5",
            "nan",
            ". . .",
            "at a@b.org",
            "route 66",
            "\u00a0",
            "\u3000",
            " ",
            "'s",
            "#1",
            "mean",
            "Total",
            "v",
            "f",
            "\"\"");
    SplittableRandom random = new SplittableRandom(11);
    for (int round = 0; round < 60; round++) {
      int dim = random.nextInt(2, 9);
      List<String> words = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        words.add(i % 3 == 2 ? odd.get(random.nextInt(odd.size())) : "w" + i);
      }
      double[] values = random.doubles(30L * dim, -1, 1).toArray();
      StringBuilder text = new StringBuilder(round % 2 == 0 ? "" : "30 " + dim + "~");
      for (int at = 0; at < values.length; at++) {
        text.append(at % dim == 0 ? words.get(at / dim) : "").append(' ').append(values[at]);
        text.append(at % dim == dim - 1 ? "~" : "");
      }
      PointFile read =
          PointFile.read(write("w.txt", text.toString()), new Columns("").withLabel("word"));
      assertThat(read.labels()).isEqualTo(words);
      assertThat(read.points().toDoubleArray()).isEqualTo(values);
    }
  }

  @Test
  void arffGivesItsTextAsLabels() throws IOException {
    assertThat(labels("a.arff", "the name")).containsExactly("it's, 5%", "?", "c");
    assertThat(labels("sparse.arff", "class")).containsExactly("p", "q", "p");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "a.obj|f 1 2 3|no vertex",
        "a.obj|v 1 2 3~v 1 2|line 2 is a vertex with fewer",
        "a.off|OFF~999999999999 0 0~1 2 3|cut short",
        "a.off|OFF~2 2 0~1 2 3~4 5 6~3 0 1 1|cut short",
        "a.off|OFF~1 0 0~1 2 3~4 5 6|more than its header says",
        "a.off|OFF~2 0 0~1 2 3~3 0 0 0|line 4 has 4 numbers",
        "a.off|OFF BINARY~|only ASCII OFF",
        "a.pts|3~1 2 3 4~5 6 7 8|nor the number of rows, 2",
        "a.pts|2~1 2 3 4~1 2 3 5~2~5 6 7 8|line 4 is neither",
        "a.vec|3 2~a 1 2~b 3 4|nor the number of rows, 2",
        "a.txt|a 1.5 2.5~b 3.5 4.5~c 0.5 6.5 7.5|line 3 has 4 columns",
        "a.txt|a 1.5 2.5~b 3.5 4.5~# 0.5|line 3 has 2 columns",
        "a.arff|@attribute a real~@data~?|line 3, column 1 is '?'",
        "a.arff|@attribute a real~@attribute b real~@data~1,,|line 4 has 1 values",
        "a.arff|@attribute a real~@data~{1 5}|line 3 has the index '1'",
        "a.arff|@attribute a relational~@data|the type 'relational'",
        "a.arff|@attribute 'a real|never closes",
        "a.arff|@attribute a real|no line '@data'",
        "a.txt|ply~format ascii 1.0~element vertex 1~end_header~1 2 3|it is PLY"
      })
  void aFaultIsNamed(String name, String lines, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointFiles.read(write(name, lines)))
        .withMessageContainingAll(name, complaint);
  }

  /** {@code -Dnearbench.fuzz} sets the rounds for a longer hunt. */
  @Test
  void aMutatedFileIsReadOrRefusedByName() throws IOException {
    Map<String, String> seeds = new TreeMap<>(FILES);
    seeds.put("total.csv", "id,lon,lat,share~1,1.5,2,5%~2,3,4,(7)~Total,4.5,6,");
    seeds.put("pandas.csv", ",0,1,label~0,1.5,2.5,a~1,3.5,4.5,b");
    SplittableRandom random = new SplittableRandom(23);
    for (int round = 0; round < Integer.getInteger("nearbench.fuzz", 150); round++) {
      for (Map.Entry<String, String> seed : seeds.entrySet()) {
        String mutant = mutate(seed.getValue(), random);
        Path file = write(seed.getKey(), mutant);
        boolean labelled = round % 4 == 0;
        try {
          PointFile read = PointFile.read(file, new Columns("").withLabel(labelled ? "1" : ""));
          assertThat(Arrays.stream(read.points().toDoubleArray())).allMatch(Double::isFinite);
          assertThat(read.labels()).hasSize(labelled ? read.points().size() : 0);
        } catch (RuntimeException e) {
          assertThat(e)
              .as("%s %s", seed.getKey(), mutant)
              .isExactlyInstanceOf(IllegalArgumentException.class)
              .hasMessageStartingWith(file.toString());
          assertThat(e.getCause()).as(mutant).isNotInstanceOf(NumberFormatException.class);
        }
      }
    }
  }

  private static String mutate(String seed, SplittableRandom random) {
    List<String> pieces =
        List.of(
            "",
            "0",
            "99999999999",
            "-",
            "~",
            "\"",
            "'",
            "\\",
            " ",
            "\t",
            ",",
            "#",
            "%",
            "{",
            "}",
            "e",
            "\0");
    StringBuilder text = new StringBuilder(seed);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      int removed = new int[] {0, 0, 1, 1, 2, 6, 1000}[random.nextInt(7)];
      text.replace(at, at + removed, pieces.get(random.nextInt(pieces.size())));
    }
    return text.toString();
  }

  private List<String> labels(String name, String column) throws IOException {
    return PointFile.read(write(name, FILES.get(name)), new Columns("").withLabel(column)).labels();
  }

  private Path write(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace('~', '\n'));
  }
}
