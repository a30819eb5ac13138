package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A sample of a text file's first non-empty lines, split by one separator. {@link #of} splits the
 * sample by each candidate in turn, and keeps the one that leaves the most text in numeric fields.
 */
record SeparatorDetector(char separator, List<Line> lines) {
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  /** Tries whitespace last: a text field such as "Route 66 West" would look like columns. */
  static SeparatorDetector of(TextSource file) throws IOException {
    SeparatorDetector best = read(file, SEPARATORS.get(0));
    for (char separator : SEPARATORS.subList(1, SEPARATORS.size())) {
      SeparatorDetector other = read(file, separator);
      best = other.score() > best.score() ? other : best;
    }
    SeparatorDetector spaced = read(file, Line.SPACES);
    return best.isConvincing() || best.score() > spaced.score() ? best : spaced;
  }

  /** Returns the lines that are not comments. */
  List<Line> rows() {
    return lines.stream().filter(line -> !line.comment()).toList();
  }

  /** Returns the rows that have a number. */
  List<Line> body() {
    return rows().stream()
        .filter(line -> line.fields().stream().anyMatch(NumberText::looksNumeric))
        .toList();
  }

  private static SeparatorDetector read(TextSource file, char separator) throws IOException {
    AtomicInteger fields = new AtomicInteger();
    AtomicInteger rows = new AtomicInteger();
    try (Stream<Line> lines = file.sample(separator)) {
      return new SeparatorDetector(
          separator,
          lines
              .filter(line -> !line.fields().isEmpty())
              .map(line -> separator == Line.SPACES ? line.withUnitsJoined() : line)
              .takeWhile(
                  line ->
                      line.comment()
                          || (rows.incrementAndGet() <= TextSource.SAMPLE_LINES
                              && (fields.addAndGet(line.rawFieldCount()) < 100_000
                                  || rows.get() <= 4)))
              .limit(10_000)
              .toList());
    }
  }

  /**
   * Scores this separator by the length of the fields that are numbers, plus a little for each line
   * that it splits. Alone on a line, 1,5 counts as two numbers, not as one with a decimal comma.
   */
  private long score() {
    return rows().stream()
        .mapToLong(
            line ->
                (line.rawFieldCount() > 1 ? 1 : 0)
                    + 4L
                        * line.fields().stream()
                            .filter(
                                field ->
                                    line.rawFieldCount() > 1
                                        ? NumberText.looksNumeric(field)
                                        : NumberText.isNumber(field, '.'))
                            .mapToInt(field -> field.length() + 1)
                            .sum())
        .sum();
  }

  /**
   * Returns whether most rows have one width, and either a header has that width too or no field is
   * just numbers with spaces between.
   */
  private boolean isConvincing() {
    List<Line> body = body();
    if (body.isEmpty()) {
      // With no numbers, accept text columns of one width under a header of single words.
      return rows().stream().map(Line::rawFieldCount).distinct().filter(width -> width > 1).count()
              == 1
          && rows().get(0).rawFieldCount() > 1
          && rows().get(0).fields().stream().noneMatch(field -> field.contains(" "));
    }
    Predicate<String> hasSpacedNumbers =
        field ->
            !NumberText.looksNumeric(field)
                && field.contains(" ")
                && Stream.of(field.split("\\s+", -1)).allMatch(NumberText::isNumber);
    boolean spaced =
        body.stream().flatMap(line -> line.fields().stream()).anyMatch(hasSpacedNumbers);
    return body.stream()
        .collect(Collectors.groupingBy(Line::rawFieldCount, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(width -> width.getKey() > 1 && 2 * width.getValue() > body.size())
        .anyMatch(width -> !spaced || hasHeader(width.getKey(), body.get(0)));
  }

  private boolean hasHeader(int width, Line firstRow) {
    return rows().stream()
        .anyMatch(line -> line.number() < firstRow.number() && line.fields().size() == width);
  }
}
