package dev.nearbench.internal.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads counts, ranges, sizes and durations. Each error names the setting. */
public final class Quantities {
  private static final Pattern WITH_UNIT = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?([a-z]*)");
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30);
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);

  private static final Pattern DISTANCE =
      Pattern.compile("\\s*\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?\\s*");

  private Quantities() {}

  /** Reads a positive whole number such as {@code 1000}, {@code 1e6} or {@code 2^20}. */
  public static int count(String name, String text) {
    String number = text.strip();
    try {
      int count =
          number.matches("2\\^\\d{1,2}")
              ? BigInteger.TWO.pow(Integer.parseInt(number.substring(2))).intValueExact()
              : new BigDecimal(number).intValueExact();
      if (count > 0) {
        return count;
      }
    } catch (NumberFormatException | ArithmeticException e) {
      throw notACount(name, text);
    }
    throw notACount(name, text);
  }

  /**
   * Reads counts and ranges, and returns them ascending. {@code a..b} steps by ten if that lands on
   * b, and otherwise doubles and ends with b.
   */
  public static List<Integer> counts(String name, List<String> texts) {
    SortedSet<Integer> counts = new TreeSet<>();
    for (String text : texts) {
      String[] ends = text.split("\\.{2,}", 2);
      int first = count(name, ends[0]);
      int last = count(name, ends[ends.length - 1]);
      if (first > last) {
        throw new IllegalArgumentException(name + " is '" + text + "'; put the smaller end first");
      }
      int step = last % first == 0 && Integer.toString(last / first).matches("10+") ? 10 : 2;
      for (long value = first; value < last; value *= step) {
        counts.add((int) value);
      }
      counts.add(last);
    }
    return List.copyOf(counts);
  }

  /** Reads a distance, which is rounded to float32. */
  public static float distance(String name, String text) {
    float distance = DISTANCE.matcher(text).matches() ? Float.parseFloat(text) : Float.NaN;
    if (!Float.isFinite(distance)) {
      throw new IllegalArgumentException(
          name + " is '" + text + "'; use a finite float32 distance, such as 0.05");
    }
    return distance;
  }

  /** Does as {@link #distance}, in float64. */
  public static double preciseDistance(String name, String text) {
    double distance = DISTANCE.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    if (!Double.isFinite(distance)) {
      throw new IllegalArgumentException(
          name + " is '" + text + "'; use a finite distance, such as 0.05");
    }
    return distance;
  }

  /** Returns a number's one spelling, which has no exponent. */
  public static String plain(float value) {
    return new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString();
  }

  /** Reads a size such as {@code 512m} or {@code 8g}. */
  public static long bytes(String name, String text) {
    return withUnit(name, text, BYTES, "a size such as 512m or 8g");
  }

  /** Reads a time such as {@code 60s} or {@code 30m}. */
  public static Duration duration(String name, String text) {
    return Duration.ofMillis(withUnit(name, text, MILLIS, "a time such as 60s, 30m or 2h"));
  }

  private static long withUnit(String name, String text, Map<String, Long> units, String wanted) {
    Matcher match = WITH_UNIT.matcher(text.strip().toLowerCase(Locale.ROOT));
    long value =
        match.matches()
            ? (long) (Double.parseDouble(match.group(1)) * units.getOrDefault(match.group(2), 0L))
            : 0;
    if (value <= 0) {
      throw new IllegalArgumentException(name + " is '" + text + "'; use " + wanted);
    }
    return value;
  }

  private static IllegalArgumentException notACount(String name, String text) {
    return new IllegalArgumentException(
        name
            + " is '"
            + text
            + "'; use a whole number from 1 to "
            + Integer.MAX_VALUE
            + ", such as 1000, 1e6 or 2^20");
  }
}
