package dev.nearbench.reports.internal.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers and settings as people read them, the same in every locale. */
public final class Formats {
  private Formats() {}

  /** Returns a number to three significant digits, or to the unit from 1,000 up. */
  public static String number(double value) {
    return value >= 999.5
        ? String.format(Locale.ROOT, "%,.0f", value)
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /**
   * Returns a short form for an axis, such as 10k or 2.5M. Four digits are kept where the short
   * form would round them, so that 1,024 does not become 1.02k.
   */
  public static String compact(double value) {
    if (value >= 1e6) {
      return number(value / 1e6) + "M";
    }
    boolean thousands = value >= 1e4 || (value >= 1e3 && value % 10 == 0);
    return thousands ? number(value / 1e3) + "k" : number(value);
  }

  /** Returns a size that is known to about two digits. */
  public static String roughly(double value) {
    return compact(BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue());
  }

  /** Returns a number for a machine to read, to six significant digits. */
  public static String decimal(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros().toPlainString();
  }

  /** Returns the least and the greatest of some numbers. */
  public static String range(List<Double> values) {
    Estimate all = Estimate.of(values);
    return Stream.of(all.low(), all.high())
        .map(Formats::number)
        .distinct()
        .collect(joining(" to "));
  }

  /** Returns a median with its unit, or nothing. */
  public static String median(Optional<Estimate> estimate, String unit) {
    return estimate.map(value -> number(value.median()) + unit).orElse("");
  }

  /** Returns an approximate result's recall, or nothing. */
  public static String recall(CellResult result) {
    return result.approximate() ? fourDigits(result.recall()) : "";
  }

  /** Returns an approximate result's distance ratio, or nothing. */
  public static String distanceRatio(CellResult result) {
    return fourDigits(result.measures().get(CellResult.DISTANCE_RATIO));
  }

  /** Returns ", at a recall of" and the range of any approximate results, or nothing. */
  public static String atRecall(List<CellResult> results) {
    List<CellResult> approximate = results.stream().filter(CellResult::approximate).toList();
    return approximate.isEmpty() ? "" : ", at a recall of " + recalls(approximate);
  }

  /** Returns the least and the greatest recall of some results. */
  public static String recalls(List<CellResult> results) {
    Estimate all = Estimate.of(results.stream().map(CellResult::recallOrOne).toList());
    return Stream.of(all.low(), all.high())
        .map(Formats::fourDigits)
        .distinct()
        .collect(joining(" to "));
  }

  /** Says how busy other processes kept the machine. */
  public static String load(CellResult result) {
    return "other processes took "
        + Math.round(100 * result.measures().getOrDefault(CellResult.OTHER_LOAD, 0.0))
        + "% of the CPU";
  }

  private static String fourDigits(@Nullable Double value) {
    return value == null ? "" : String.format(Locale.ROOT, "%.4f", value);
  }

  /** Returns a median and its interval. */
  public static String estimate(Estimate estimate) {
    // A lone sample has no interval; one of no width would claim a precision that it lacks.
    return number(estimate.median())
        + (estimate.low() == estimate.high()
            ? ""
            : " (" + number(estimate.low()) + "–" + number(estimate.high()) + ")");
  }

  /** Returns settings as {@code name=value}, with a separator between them. */
  public static String settings(Map<String, String> settings, String separator) {
    return settings.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(joining(separator));
  }

  /** Returns a cell on one line. */
  public static String cell(Cell cell) {
    return cell.method().algorithm()
        + " on "
        + cell.method().backend()
        + ": "
        + settings(cell.settings(), " ");
  }

  /** Returns a size in GiB. */
  public static String gibibytes(long bytes) {
    return number((double) bytes / (1L << 30)) + " GiB";
  }

  /** Returns a command as it could be typed again. */
  public static String command(List<String> arguments) {
    return arguments.stream().map(Formats::quoted).collect(joining(" "));
  }

  /** Quotes an argument so that a shell reads it back unchanged. */
  private static String quoted(String argument) {
    return argument.matches("[\\w./:=,+-]+")
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }

  /** Returns a copy of some settings, without those that every one of the peers shares. */
  public static Map<String, String> distinguishing(
      Map<String, String> settings, Stream<Map<String, String>> peers) {
    Map<String, String> shared = new HashMap<>(settings);
    peers.forEach(peer -> shared.entrySet().retainAll(peer.entrySet()));
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.keySet().removeAll(shared.keySet());
    return own;
  }
}
