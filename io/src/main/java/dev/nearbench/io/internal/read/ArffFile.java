package dev.nearbench.io.internal.read;

import dev.nearbench.io.internal.read.TextSource.RawLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Weka's ARFF, dense or sparse. The header gives each attribute's type, so a nominal class is no
 * coordinate even if its values are digits.
 */
final class ArffFile {
  private static final Set<String> NUMERIC_TYPES = Set.of("numeric", "real", "integer");
  private static final Set<String> OTHER_TYPES = Set.of("{", "string", "date");

  private final List<String> names = new ArrayList<>();
  private final List<Integer> numeric = new ArrayList<>();

  /** What a sparse row leaves unsaid: 0, or a nominal attribute's first value. */
  private final List<String> defaults = new ArrayList<>();

  private ArffFile() {}

  static boolean startsAsArff(List<RawLine> start) {
    return start.stream()
        .map(line -> line.text().strip())
        .filter(text -> !text.startsWith("%"))
        .limit(1)
        .anyMatch(text -> text.matches("(?i)@relation\\s.*"));
  }

  static Coordinates read(ReadContext context, TextSource text) throws IOException {
    Iterator<Line> lines =
        text.rawLines().map(ArffFile::tokens).filter(line -> !line.fields().isEmpty()).iterator();
    ArffFile file = new ArffFile();
    file.readHeader(lines);
    TextRows rows = new TextRows(context, file.names, file.numeric, false);
    lines.forEachRemaining(line -> rows.add(file.row(line)));
    return rows.finish();
  }

  private void readHeader(Iterator<Line> lines) {
    while (lines.hasNext()) {
      Line line = lines.next();
      switch (line.field(0).toLowerCase(Locale.ROOT)) {
        case "@relation" -> {}
        case "@attribute" -> declare(line);
        case "@data" -> {
          return;
        }
        default -> throw line.fault(" is none of ARFF's @relation, @attribute and @data");
      }
    }
    throw new IllegalArgumentException("it has no line '@data'; it is cut short, or not ARFF");
  }

  private void declare(Line line) {
    String type = line.field(2).toLowerCase(Locale.ROOT);
    if (names.size() == ReadContext.MAX_COLUMNS) {
      throw line.fault(" declares more than " + ReadContext.MAX_COLUMNS + " attributes");
    }
    if (NUMERIC_TYPES.contains(type)) {
      numeric.add(names.size());
    } else if (!OTHER_TYPES.contains(type)) {
      throw line.fault(
          " has the type "
              + NumberText.quoted(line.field(2))
              + "; only numeric, nominal, string and date attributes are read");
    }
    names.add(line.field(1));
    defaults.add(type.equals("{") ? line.field(3) : "0");
  }

  /** Returns a row with a value for each attribute, and without the weight that may end it. */
  private Line row(Line line) {
    List<String> values = line.fields();
    int weight = values.size() - 3;
    if (weight > 0 && values.get(weight).equals("{") && values.get(weight + 2).equals("}")) {
      values = values.subList(0, weight);
    }
    if (values.get(0).equals("{")) {
      values = expand(line, values);
    }
    if (values.size() != names.size()) {
      throw line.fault(
          " has " + values.size() + " values, but there are " + names.size() + " attributes");
    }
    return Line.of(line.number(), values);
  }

  private List<String> expand(Line line, List<String> sparse) {
    if (sparse.size() % 2 != 0 || !sparse.get(sparse.size() - 1).equals("}")) {
      throw line.fault(" is not a sparse row of the form {index value, index value}");
    }
    List<String> values = new ArrayList<>(defaults);
    int previous = -1;
    for (int at = 1; at < sparse.size() - 1; at += 2) {
      int index = sparse.get(at).matches("\\d{1,9}") ? Integer.parseInt(sparse.get(at)) : -1;
      if (index <= previous || index >= names.size()) {
        throw line.fault(
            " has the index "
                + NumberText.quoted(sparse.get(at))
                + "; indexes must ascend from 0 to "
                + (names.size() - 1));
      }
      values.set(index, sparse.get(at + 1));
      previous = index;
    }
    return values;
  }

  /** Splits as Weka does: at commas and white space, around braces, and up to a % comment. */
  private static Line tokens(RawLine line) {
    String text = line.text();
    List<String> tokens = new ArrayList<>();
    int at = 0;
    while (at < text.length() && text.charAt(at) != '%') {
      char first = text.charAt(at);
      int end = at + 1;
      if (first == '\'' || first == '"') {
        end = addQuoted(line, at, tokens);
      } else if (first == '{' || first == '}') {
        tokens.add(String.valueOf(first));
      } else if (first > ' ' && first != ',') {
        while (end < text.length()
            && text.charAt(end) > ' '
            && ",{}%".indexOf(text.charAt(end)) < 0) {
          end++;
        }
        tokens.add(text.substring(at, end));
      }
      at = end;
    }
    return Line.of(line.number(), tokens);
  }

  /** Adds the text whose quote opens at {@code start}, and returns where it ends. */
  private static int addQuoted(RawLine line, int start, List<String> tokens) {
    String text = line.text();
    StringBuilder token = new StringBuilder();
    int at = start + 1;
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == text.charAt(start)) {
        tokens.add(token.toString());
        return at;
      }
      if (next == '\\' && at < text.length()) {
        int control = "nrt".indexOf(text.charAt(at));
        next = control < 0 ? text.charAt(at) : "\n\r\t".charAt(control);
        at++;
      }
      token.append(next);
    }
    throw Line.of(line.number(), tokens).fault(" opens a quote that it never closes");
  }
}
