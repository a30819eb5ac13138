package dev.nearbench.io.internal.read;

import java.util.regex.Pattern;

/** Recognises numbers in the fields of text files. */
final class NumberText {
  /** Text that marks a numeric column but is refused: NaN, N/A, 1,234,567, Fortran's 1.0d+3. */
  private static final Pattern UNUSABLE_NUMBER =
      Pattern.compile(
          "(?i)[+-]?(nan|inf|infinity|n/?a|null|none|\\?|#[\\w/]+[!?]|#N/A)"
              + "|[+-]?\\d{1,3}([,.' \u00a0\u202f]\\d{3}){1,6}([.,]\\d+)?|[+-]?[\\d.]+d[+-]\\d+");

  private NumberText() {}

  /** Returns whether a text is a decimal number, with {@code mark} as any decimal mark. */
  static boolean isNumber(String text, char mark) {
    int start = afterSign(text, 0);
    int at = afterDigits(text, start);
    boolean marked = at < text.length() && text.charAt(at) == mark;
    at = marked ? afterDigits(text, at + 1) : at;
    if (at - start == (marked ? 1 : 0)) {
      return false;
    }
    if (at < text.length() && (text.charAt(at) | ' ') == 'e') {
      int exponent = afterSign(text, at + 1);
      at = afterDigits(text, exponent);
      return at > exponent && at == text.length();
    }
    return at == text.length();
  }

  static boolean isNumber(String text) {
    return isNumber(text, '.') || isNumber(text, ',');
  }

  /** Returns whether a text is a number, or a stand-in for one such as NaN. */
  static boolean looksNumeric(String text) {
    return isNumber(text) || (text.length() < 60 && UNUSABLE_NUMBER.matcher(text).matches());
  }

  /** Returns the start of a text, for a message. */
  static String quoted(String text) {
    return "'" + text.substring(0, Math.min(40, text.length())).replaceAll("\\p{Cntrl}", " ") + "'";
  }

  private static int afterSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
