package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.internal.text.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A user's choice of columns.
 *
 * @param choice names, or 1-based numbers and ranges; empty leaves it to the file
 * @param preferred the names to take, with no choice, if the file has them all
 * @param label the name or 1-based number of the column that labels the rows; empty for none
 * @param role what the file's rows are
 */
public record Columns(
    String choice, Header header, List<String> preferred, String label, Role role) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})?(-)?(\\d{1,9})?");

  /** Whether the first line of text is a header. */
  public enum Header {
    DETECT,
    PRESENT,
    ABSENT
  }

  /** What a file's rows are. The data decides the queries' columns, and pairs need their ids. */
  public enum Role {
    DATA,
    QUERIES,
    PAIRS
  }

  public Columns(String choice) {
    this(choice, Header.DETECT, List.of(), "", Role.DATA);
  }

  public Columns withHeader(Header firstLine) {
    return new Columns(choice, firstLine, preferred, label, role);
  }

  /** Asks for a label column, which is never a coordinate. An empty text asks for none. */
  public Columns withLabel(String column) {
    return new Columns(choice, header, preferred, column.strip(), role);
  }

  /** Returns this choice for rows of {@code i j distance}. */
  public Columns forPairs() {
    return new Columns(choice, header, preferred, label, Role.PAIRS);
  }

  /** Returns this choice for queries, which prefer the columns that have the data's names. */
  public Columns forQueries(List<String> dataNames) {
    return new Columns(choice, header, dataNames, label, Role.QUERIES);
  }

  /** Returns the label's column, from 0, or -1 if none was asked for. Queries need not have one. */
  int labelColumn(List<String> all) {
    if (label.isEmpty()) {
      return -1;
    }
    if (!label.matches("\\d{1,9}")) {
      return role == Role.QUERIES && named(label, all).length == 0 ? -1 : resolveName(label, all);
    }
    int number = Integer.parseInt(label);
    if (role == Role.QUERIES && number > all.size()) {
      return -1;
    }
    if (number < 1 || number > all.size()) {
      throw new IllegalArgumentException(
          "--label is " + label + ", but the columns are 1-" + all.size());
    }
    return number - 1;
  }

  /** Returns the chosen items that are names, rather than numbers or ranges. */
  List<String> names() {
    return items().stream().filter(item -> !RANGE.matcher(item).matches()).toList();
  }

  /**
   * Returns the chosen columns, from 0, each once and in the order chosen. With no choice, returns
   * the preferred columns if the file has them all, and otherwise none.
   */
  List<Integer> select(List<String> all) {
    if (!choice.isEmpty()) {
      return items().stream().flatMapToInt(item -> resolve(item, all)).distinct().boxed().toList();
    }
    // Most often the names are the same, and there may be thousands.
    if (all.equals(preferred)) {
      return IntStream.range(0, all.size()).boxed().toList();
    }
    List<Integer> found =
        preferred.stream()
            .map(name -> named(name, all))
            .takeWhile(columns -> columns.length == 1)
            .map(columns -> columns[0])
            .distinct()
            .toList();
    return found.size() == preferred.size() ? found : List.of();
  }

  /**
   * Returns the columns that have a name: exactly, or else in any case, or else as another spelling
   * of latitude or longitude.
   */
  static int[] named(String name, List<String> all) {
    return Stream.<Predicate<String>>of(
            name::equals,
            name::equalsIgnoreCase,
            other -> ColumnNames.isLatitude(name) && ColumnNames.isLatitude(other),
            other -> ColumnNames.isLongitude(name) && ColumnNames.isLongitude(other))
        .map(
            matches ->
                IntStream.range(0, all.size()).filter(i -> matches.test(all.get(i))).toArray())
        .filter(columns -> columns.length > 0)
        .findFirst()
        .orElse(new int[0]);
  }

  private List<String> items() {
    return Arrays.stream(choice.split(",", -1)).map(String::strip).toList();
  }

  private static IntStream resolve(String item, List<String> all) {
    Matcher range = RANGE.matcher(item);
    if (!range.matches()) {
      int[] vector = vector(item, all);
      return vector.length > 0 ? IntStream.of(vector) : IntStream.of(resolveName(item, all));
    }
    int first = range.group(1) == null ? 1 : Integer.parseInt(range.group(1));
    int last =
        range.group(2) == null
            ? first
            : range.group(3) == null ? all.size() : Integer.parseInt(range.group(3));
    if (item.isEmpty() || first < 1 || first > last || last > all.size()) {
      throw new IllegalArgumentException(
          "--columns has '" + item + "', but the columns are 1-" + all.size());
    }
    return IntStream.range(first - 1, last);
  }

  /**
   * Returns the columns {@code name[0]}, {@code name[1]} and so on of a field that holds a vector.
   */
  private static int[] vector(String name, List<String> all) {
    int[] first = named(name, all).length > 0 ? new int[0] : named(name + "[0]", all);
    if (first.length != 1) {
      return new int[0];
    }
    return IntStream.range(first[0], all.size())
        .takeWhile(
            column -> all.get(column).equalsIgnoreCase(name + "[" + (column - first[0]) + "]"))
        .toArray();
  }

  private static int resolveName(String name, List<String> all) {
    int[] columns = named(name, all);
    if (columns.length > 1) {
      throw new IllegalArgumentException("two columns are named '" + name + "'; choose by number");
    }
    if (columns.length == 1) {
      return columns[0];
    }
    List<String> known = all.stream().filter(each -> !each.isEmpty()).limit(20).toList();
    throw known.isEmpty()
        ? new IllegalArgumentException("its columns have no names; choose them by number")
        : Spelling.unknown("column", name, known);
  }
}
