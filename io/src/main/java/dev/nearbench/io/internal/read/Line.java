package dev.nearbench.io.internal.read;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A line of delimited text.
 *
 * @param fields trimmed, and without trailing empty ones
 * @param rawFieldCount the number of fields, trailing empty ones included
 * @param comment whether the line starts with #, which its fields leave out
 * @param indented whether its text, after any #, starts with a space
 */
record Line(
    long number, List<String> fields, int rawFieldCount, boolean comment, boolean indented) {
  /** Stands for any run of spaces and tabs. */
  static final char SPACES = ' ';

  private static final Pattern UNIT = Pattern.compile("\\([^()]*\\)|\\[[^\\[\\]]*]");

  /** Returns a row that a format has split by its own rules. */
  static Line of(long number, List<String> fields) {
    return new Line(number, fields, fields.size(), false, false);
  }

  /** {@code linesBefore} are those of the file before the text that the record was read from. */
  static Line of(CsvRecord row, char separator, long linesBefore) {
    List<String> raw =
        row.isComment()
            ? List.of(row.getField(0).split("[" + separator + "]", -1))
            : row.getFields();
    List<String> fields = new ArrayList<>(raw.size());
    for (String field : raw) {
      if (separator != SPACES) {
        fields.add(withPlainMinus(field.strip()));
      } else if (!field.isBlank()) {
        fields.addAll(
            Arrays.asList(
                withPlainMinus(field.strip()).split(field.indexOf('\t') < 0 ? "\t" : "\t+", -1)));
      }
    }
    int end = fields.size();
    while (end > 0 && fields.get(end - 1).isEmpty()) {
      end--;
    }
    return new Line(
        linesBefore + row.getStartingLineNumber(),
        end == fields.size() ? fields : fields.subList(0, end),
        fields.size(),
        row.isComment(),
        row.getField(0).startsWith(" "));
  }

  /** Replaces Unicode's minus sign in a number, and leaves other text as it is. */
  private static String withPlainMinus(String field) {
    String plain = field.replace('\u2212', '-');
    return plain.equals(field)
            || plain.codePoints().anyMatch(c -> Character.isLetter(c) && (c | ' ') != 'e')
        ? field
        : plain;
  }

  /** Returns a header that was split at spaces, with each unit joined to its name: "X (m)". */
  Line withUnitsJoined() {
    if (fields.stream().anyMatch(NumberText::looksNumeric)) {
      return this;
    }
    List<String> names = new ArrayList<>();
    for (String field : fields) {
      int last = names.size() - 1;
      if (last >= 0 && UNIT.matcher(field).matches() && !UNIT.matcher(names.get(last)).find()) {
        names.set(last, names.get(last) + " " + field);
      } else {
        names.add(field);
      }
    }
    return new Line(number, names, names.size(), comment, indented);
  }

  String field(int column) {
    return column < fields.size() ? fields.get(column) : "";
  }

  /** Returns whether it can be a row of so many columns, allowing for separators at its end. */
  boolean fits(int width) {
    return fields.size() <= width && width <= rawFieldCount;
  }

  /** Returns whether it may be the number of rows, as in XYZ. */
  boolean isCount() {
    return rawFieldCount == 1 && field(0).matches("\\d{1,12}");
  }

  IllegalArgumentException fault(String complaint) {
    return new IllegalArgumentException("line " + number + complaint);
  }

  IllegalArgumentException fault(int column, String complaint) {
    return fault(", column " + (column + 1) + " " + complaint);
  }
}
