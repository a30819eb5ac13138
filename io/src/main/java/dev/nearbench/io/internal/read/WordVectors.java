package dev.nearbench.io.internal.read;

import dev.nearbench.io.internal.read.TextSource.RawLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text of GloVe, word2vec and fastText: on each line a word, and then {@code dim} numbers with
 * spaces between. A word may be anything, such as a quote, #, a number or several words, so a line
 * is split from its end.
 *
 * @param countLine the first line, if it gives the numbers of words and dimensions
 */
record WordVectors(int dim, Optional<Line> countLine) {
  /** Returns the format if the first vector fits it, and most of the others do. */
  static Optional<WordVectors> detect(List<RawLine> start, Columns.Header header) {
    List<List<String>> lines = start.stream().map(line -> tokens(line.text())).toList();
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    List<String> first = lines.get(0);
    if (lines.size() > 1 && String.join(" ", first).matches("\\d{1,12} [1-9]\\d{0,5}")) {
      int dim = Integer.parseInt(first.get(1));
      // The words may all be numbers, as a graph's nodes are, unless the count could be a row too.
      return mostlyFit(lines.subList(1, lines.size()), dim, dim > 1)
          ? Optional.of(
              new WordVectors(
                  dim, Optional.of(Line.of(start.get(0).number(), first.subList(0, 1)))))
          : Optional.empty();
    }
    int dim = Math.min(first.size() - 1, trailingNumbers(first));
    boolean numbering =
        IntStream.range(0, dim).allMatch(i -> first.get(i + 1).equals(Integer.toString(i)));
    boolean mayBeHeader =
        header == Columns.Header.PRESENT || (numbering && header == Columns.Header.DETECT);
    return dim > 1 && !mayBeHeader && mostlyFit(lines, dim, false)
        ? Optional.of(new WordVectors(dim, Optional.empty()))
        : Optional.empty();
  }

  Layout layout() {
    return new Layout(
        Line.SPACES,
        Stream.concat(Stream.of("word"), Collections.nCopies(dim, "").stream()).toList(),
        IntStream.rangeClosed(1, dim).boxed().toList(),
        false,
        countLine.stream().toList(),
        Optional.empty());
  }

  /** Returns a line as its word and its numbers. One that is ragged keeps all its fields. */
  Line split(RawLine line) {
    List<String> tokens = tokens(line.text());
    int extra = tokens.size() - dim;
    if (line.text().startsWith("#") && isComment(tokens)) {
      return new Line(line.number(), List.of(), 0, true, true);
    }
    if (extra == 1 || extra < 0 || !isWordAndVector(line, tokens)) {
      return Line.of(line.number(), tokens);
    }
    List<String> fields = new ArrayList<>(tokens.subList(extra, tokens.size()));
    fields.add(0, extra == 0 ? " " : String.join(" ", tokens.subList(0, extra)));
    return Line.of(line.number(), fields);
  }

  /** "# 0.1 0.2" is the word #, but "# two more" and "# cat 0.1 0.2" are comments. */
  private boolean isComment(List<String> tokens) {
    int numbers = trailingNumbers(tokens);
    return numbers < tokens.size() - 1 && (numbers < dim || tokens.get(0).equals("#"));
  }

  /**
   * Returns whether a line without exactly one token before its vector is still whole. Its word may
   * be a space, or have spaces, but a word that ends like a coordinate is one number too many.
   */
  private boolean isWordAndVector(RawLine line, List<String> tokens) {
    int extra = tokens.size() - dim;
    if (extra == 0) {
      return line.text().startsWith(" ") && trailingNumbers(tokens) == dim;
    }
    String last = tokens.get(extra - 1);
    return !NumberText.isNumber(last)
        || (last.matches("\\d+")
            && tokens.subList(extra, tokens.size()).stream().allMatch(each -> each.contains(".")));
  }

  private static boolean mostlyFit(List<List<String>> lines, int dim, boolean numbersAreWords) {
    long fitting =
        lines.stream()
            .filter(tokens -> tokens.size() == dim + 1 && trailingNumbers(tokens) >= dim)
            .filter(tokens -> numbersAreWords || !NumberText.looksNumeric(tokens.get(0)))
            .count();
    return 2 * fitting > lines.size();
  }

  private static int trailingNumbers(List<String> tokens) {
    int count = 0;
    while (count < tokens.size()
        && NumberText.isNumber(tokens.get(tokens.size() - 1 - count), '.')) {
      count++;
    }
    return count;
  }

  /** Splits at spaces, and at a tab that is the only one and follows the first word. */
  private static List<String> tokens(String text) {
    int tab = text.indexOf('\t');
    boolean afterWord = tab > 0 && tab < text.indexOf(' ') && tab == text.lastIndexOf('\t');
    StringTokenizer split = new StringTokenizer(text, afterWord ? " \t" : " ");
    List<String> tokens = new ArrayList<>();
    while (split.hasMoreTokens()) {
      tokens.add(split.nextToken());
    }
    return tokens;
  }
}
