package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The first lines of a text file that are not empty, split by the separator that suits them. */
record SeparatorDetector(char separator, List<Line> lines) {
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  /** Opens the file's lines. */
  @FunctionalInterface
  interface Lines {
    Stream<Line> open(char separator) throws IOException;
  }

  /** Text has spaces, and may have numbers between them, so spaces come last. */
  static SeparatorDetector of(Lines file) throws IOException {
    SeparatorDetector best = read(file, SEPARATORS.get(0));
    for (char separator : SEPARATORS.subList(1, SEPARATORS.size())) {
      SeparatorDetector other = read(file, separator);
      best = other.evidence() > best.evidence() ? other : best;
    }
    SeparatorDetector spaced = read(file, Line.SPACES);
    return best.convinces() || best.evidence() > spaced.evidence() ? best : spaced;
  }

  /** Returns the lines that are not comments. */
  List<Line> rows() {
    return lines.stream().filter(line -> !line.comment()).toList();
  }

  /** Returns the rows that have a number. */
  List<Line> body() {
    return rows().stream()
        .filter(line -> line.fields().stream().anyMatch(Numerals::isNumeric))
        .toList();
  }

  private static SeparatorDetector read(Lines file, char separator) throws IOException {
    AtomicInteger fields = new AtomicInteger();
    AtomicInteger rows = new AtomicInteger();
    try (Stream<Line> lines = file.open(separator)) {
      return new SeparatorDetector(
          separator,
          lines
              .filter(line -> !line.fields().isEmpty())
              .takeWhile(
                  line ->
                      line.comment()
                          || (rows.incrementAndGet() <= 200
                              && (fields.addAndGet(line.written()) < 100_000 || rows.get() <= 4)))
              .limit(10_000)
              .toList());
    }
  }

  /** The right separator leaves the most text in numbers. Alone on a line, 1,5 is two of them. */
  private long evidence() {
    return rows().stream()
        .mapToLong(
            line ->
                (line.written() > 1 ? 1 : 0)
                    + 4L
                        * line.fields().stream()
                            .filter(
                                field ->
                                    line.written() > 1
                                        ? Numerals.isNumeric(field)
                                        : Numerals.isNumber(field, '.'))
                            .mapToInt(field -> field.length() + 1)
                            .sum())
        .sum();
  }

  /** Returns whether most rows have one width, and no field is just numbers with spaces between. */
  private boolean convinces() {
    List<Line> body = body();
    if (body.isEmpty()) {
      // Columns of text alone, under a header, are no reason to look for numbers between its
      // spaces.
      return rows().stream().map(Line::written).distinct().filter(width -> width > 1).count() == 1
          && rows().get(0).written() > 1
          && rows().get(0).fields().stream().noneMatch(field -> field.contains(" "));
    }
    Predicate<String> several =
        field ->
            !Numerals.isNumeric(field)
                && field.contains(" ")
                && Stream.of(field.split("\\s+", -1)).allMatch(Numerals::isNumber);
    return body.stream()
            .collect(Collectors.groupingBy(Line::written, Collectors.counting()))
            .entrySet()
            .stream()
            .anyMatch(width -> width.getKey() > 1 && 2 * width.getValue() > body.size())
        && body.stream().flatMap(line -> line.fields().stream()).noneMatch(several);
  }
}
