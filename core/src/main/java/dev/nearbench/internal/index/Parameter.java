package dev.nearbench.internal.index;

import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * A setting that {@code --param} gives.
 *
 * @param canonical returns a value's one spelling, or throws {@link IllegalArgumentException}
 */
public record Parameter(
    String name, Role role, String byDefault, String meaning, UnaryOperator<String> canonical) {
  private static final String AUTO = "auto";

  /** The choice between the two values of {@link Variant}, which several algorithms offer. */
  public static final Parameter VARIANT =
      choice("variant", Role.METHOD, "our design, or the source's steps", "tuned", "published");

  /** Stands in for the effort parameter of any index that names one. */
  public static final Parameter RECALL =
      new Parameter(
          "recall", Role.SEARCH, "", "the recall that the effort is tuned to", Parameter::recall);

  /** What a parameter belongs to. */
  public enum Role {
    /** It changes the question, so only cells that agree on it are compared. */
    PROBLEM,
    /** It changes how the answer is found. */
    METHOD,
    /** It changes how an index is searched, so one index serves all its values. */
    SEARCH,
    /** It is an option of CUDA and OpenCL, recorded only where a study sets it. */
    DEVICE,
    /** It is an option of the CPU backends' JVM, recorded only where a study sets it. */
    CPU
  }

  /** Returns a parameter with a few named values, of which the first is the default. */
  public static Parameter choice(String name, Role role, String meaning, String... values) {
    return new Parameter(
        name,
        role,
        values[0],
        meaning + ": " + String.join(", ", values),
        value -> Spelling.oneOf(name, value, List.of(values)));
  }

  /** Returns a parameter that is a positive whole number. */
  public static Parameter count(String name, Role role, int byDefault, String meaning) {
    return count(name, role, byDefault, meaning, IntUnaryOperator.identity());
  }

  /** Returns a positive whole number that must also pass a check. */
  public static Parameter count(
      String name, Role role, int byDefault, String meaning, IntUnaryOperator check) {
    return new Parameter(
        name,
        role,
        Integer.toString(byDefault),
        meaning,
        value -> Integer.toString(check.applyAsInt(Quantities.count(name, value))));
  }

  /** Returns a parameter that is {@code auto} unless it is given a value. */
  public static Parameter automatic(
      String name, Role role, String meaning, UnaryOperator<String> canonical) {
    return new Parameter(
        name, role, AUTO, meaning, value -> value.equals(AUTO) ? value : canonical.apply(value));
  }

  /** Returns the value of an automatic parameter, unless it is {@code auto}. */
  public Optional<String> givenIn(Map<String, String> params) {
    return Optional.of(in(params)).filter(value -> !value.equals(AUTO));
  }

  /** Returns this parameter's value in a map, or its default. */
  public String in(Map<String, String> params) {
    return params.getOrDefault(name, byDefault);
  }

  /** Returns the constant that this parameter's value names. */
  public <E extends Enum<E>> E in(Map<String, String> params, Class<E> type) {
    return constant(type, in(params));
  }

  public int countIn(Map<String, String> params) {
    return Integer.parseInt(in(params));
  }

  /** Returns the constant for a word such as {@code as-given}. */
  public static <E extends Enum<E>> E constant(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Returns the word for a constant, as {@link #constant} reads it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static String recall(String text) {
    BigDecimal share = text.matches("\\d?\\.?\\d{1,9}") ? new BigDecimal(text) : BigDecimal.ZERO;
    if (share.signum() <= 0 || share.compareTo(BigDecimal.ONE) > 0) {
      throw new IllegalArgumentException(
          "recall is '" + text + "'; use a share above 0 and up to 1, such as 0.95");
    }
    return share.stripTrailingZeros().toPlainString();
  }
}
