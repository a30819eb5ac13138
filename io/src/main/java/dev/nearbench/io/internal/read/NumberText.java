package dev.nearbench.io.internal.read;

import java.util.regex.Pattern;

/** Recognises numbers in the fields of text files. */
final class NumberText {
  /** What stands for a missing or infinite number: NaN, N/A, a spreadsheet's #DIV/0!. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)[+-]?(nan|inf|infinity|n/?a|null|none|\\?|#[\\w/]+[!?]|#N/A)");

  private static final String SPACE = "[ \u00a0\u202f]";

  /**
   * Signs, brackets, currencies, bounds, and the apostrophe or = that keeps a spreadsheet's cell
   * text.
   */
  private static final String BEFORE =
      "([-+\\p{Pd}(\\[<>~\u2264\u2265\u2248'=\"\\p{Sc}\ufffd]|" + SPACE + ")*";

  /** U+FFFD is what remains of a degree or currency sign that was not saved as UTF-8. */
  private static final String AFTER = "([-)\\]%\u2030\u00b0\u00ba\"*\\p{Sc}\ufffd]|" + SPACE + ")*";

  private static final String DIGITS =
      "(\\d{1,3}([,.'\u2019_ \u00a0\u202f]\\d{2,3})*[,.'\u2019_ \u00a0\u202f]\\d{3}|\\d+)";

  /** Numbers in forms that are not read. 00M, 12B, 3rd, dates and times are text. */
  private static final Pattern FORMATTED =
      Pattern.compile(
          String.join(
              "|",
              // (89.23), 12.5%, $1,234,567, Fortran's 1.0d+3
              BEFORE + "(" + DIGITS + "([.,]\\d*)?|[.,]\\d+)([eEdD][+-]?\\d+)?" + AFTER,
              // 12.5 km/h, USD 12.50, 89.23W
              BEFORE + "\\d+[.,]\\d+" + AFTER + "[\\p{L}/\u00b2\u00b3]{1,7}",
              "([NSEW]|[A-Z]{3} |R\\p{Sc}) ?[+-]?\\d+[.,]\\d+" + AFTER,
              // 12 km
              "[+-]?\\d+"
                  + SPACE
                  + "?([kcmn\u00b5]?m|[km]?g|m?s|ft|in|mi|px|[kK]|deg|[\u00b0\ufffd][CF])",
              // Degrees, minutes and seconds
              "[+-]\\d{1,3}(:\\d\\d:| \\d\\d )\\d\\d([.,]\\d+)?",
              "[NSEW+-]? ?\\d+[\u00b0\u00ba\ufffd][\\d.,'\"\u2032\u2033\u2019\u201d ]*[NSEW]?",
              "\\d+([ :-]\\d+){1,2}([.,]\\d+)? ?[NSEW]"));

  /** The start of a point or a vector: "POINT (10 60)", "[0.1, 0.2", "60, 10" or "0.1 0.2". */
  private static final Pattern LIST =
      Pattern.compile(
          "((SRID=\\d+;)?(?i:point) ?[ZM]* ?\\(|[(\\[{] *)%1$s[,; ]+%1$s|(%1$s, |-?\\d+\\.\\d+[,; ]+)%1$s($|[,; ]+%1$s)"
              .formatted("-?\\d+(\\.\\d*)?([eE][+-]?\\d+)?"));

  private static final int MAX_LENGTH = 60;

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

  /** Returns a number with either decimal mark, or NaN for any other text. */
  static double parse(String text) {
    return isNumber(text) ? Double.parseDouble(text.replace(',', '.')) : Double.NaN;
  }

  /** Returns whether a text is a number in a form that is not read, such as 12.5%. */
  static boolean isFormatted(String text) {
    return text.length() < MAX_LENGTH && !isNumber(text) && FORMATTED.matcher(text).matches();
  }

  /** Returns whether one field holds the several numbers of a point. */
  static boolean isList(String text) {
    return LIST.matcher(text).lookingAt();
  }

  /** Returns whether a text belongs in a column of numbers, even if it must be refused there. */
  static boolean looksNumeric(String text) {
    return isNumber(text)
        || isFormatted(text)
        || (text.length() < MAX_LENGTH && PLACEHOLDER.matcher(text).matches());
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
