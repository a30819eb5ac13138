package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A user's choice of columns.
 *
 * @param choice names, or 1-based numbers and ranges; empty leaves it to the file
 * @param header whether the first line is a header, whatever it looks like
 * @param preferred the names to take, with no choice, if the file has them all
 */
public record Columns(String choice, boolean header, List<String> preferred) {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})?(-)?(\\d{1,9})?");

  public Columns(String choice) {
    this(choice, false, List.of());
  }

  Columns preferring(List<String> names) {
    return new Columns(choice, header, names);
  }

  /** Returns the chosen items that are names, rather than numbers or ranges. */
  List<String> names() {
    return items().stream().filter(item -> !RANGE.matcher(item).matches()).toList();
  }

  /**
   * Returns the chosen columns, from 0, each once and in the order chosen. With no choice, returns
   * the preferred columns if the file has them all, and otherwise the default ones.
   */
  int[] select(List<String> all, int[] defaultColumns) {
    if (!choice.isEmpty()) {
      return items().stream().flatMapToInt(item -> resolve(item, all)).distinct().toArray();
    }
    // Most often the names are the same, and there may be thousands.
    if (IntStream.of(defaultColumns).mapToObj(all::get).toList().equals(preferred)) {
      return defaultColumns;
    }
    List<int[]> found = preferred.stream().map(name -> named(name, all)).toList();
    return !found.isEmpty() && found.stream().allMatch(columns -> columns.length == 1)
        ? found.stream().mapToInt(columns -> columns[0]).toArray()
        : defaultColumns;
  }

  /** Returns the columns that have a name. Case is ignored unless some column matches exactly. */
  static int[] named(String name, List<String> all) {
    Predicate<String> matches = all.contains(name) ? name::equals : name::equalsIgnoreCase;
    return IntStream.range(0, all.size()).filter(column -> matches.test(all.get(column))).toArray();
  }

  private List<String> items() {
    return Arrays.stream(choice.split(",", -1)).map(String::strip).toList();
  }

  private static IntStream resolve(String item, List<String> all) {
    Matcher range = RANGE.matcher(item);
    if (!range.matches()) {
      return IntStream.of(resolveName(item, all));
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
