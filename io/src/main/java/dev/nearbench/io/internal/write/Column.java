package dev.nearbench.io.internal.write;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A column of a {@link ResultTable}.
 *
 * @param value gives an item's value in one of its rows; for text, its place in {@code texts}
 */
record Column(String name, Type type, Value value, List<String> texts) {
  /** Spreadsheets run a cell that starts so as a formula, unless it is just a number or a sign. */
  private static final Pattern FORMULA =
      Pattern.compile("(?s)(?![-+]?[\\d.]+([eE][-+]?\\d+)?$)\\s*[-=+@].+");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\\r\\n]|^\\s|\\s$");

  enum Type {
    INT32,
    FLOAT32,
    FLOAT64,
    TEXT
  }

  /** Every int and float is a double too. */
  @FunctionalInterface
  interface Value {
    double at(int item, int row);
  }

  static Column ofInts(String name, Value value) {
    return new Column(name, Type.INT32, value, List.of());
  }

  static Column ofFloats(String name, boolean float64, Value value) {
    return new Column(name, float64 ? Type.FLOAT64 : Type.FLOAT32, value, List.of());
  }

  /**
   * Returns the labels of the file's rows that this column holds. Without labels its fields are
   * empty.
   */
  Column labelled(String labelName, List<String> labels) {
    return new Column(labelName, Type.TEXT, value, labels);
  }

  /**
   * Jackson gives the digits that Java does from release 19 on, several times as fast as Java 17.
   */
  void appendField(StringBuilder csv, int item, int row) {
    double number = value.at(item, row);
    StringBuilder unused =
        switch (type) {
          case INT32 -> csv.append((int) number);
          case FLOAT32 -> csv.append(NumberOutput.toString((float) number, true));
          case FLOAT64 -> csv.append(NumberOutput.toString(number, true));
          case TEXT -> csv.append(texts.isEmpty() ? "" : escaped(texts.get((int) number)));
        };
  }

  String numpyType() {
    return switch (type) {
      case INT32 -> "'<i4'";
      case FLOAT32 -> "'<f4'";
      case FLOAT64 -> "'<f8'";
      case TEXT -> throw notBinary();
    };
  }

  /** Returns the column as fvecs and ivecs hold it, in four bytes a value. */
  Column narrowed() {
    return type != Type.FLOAT64
        ? this
        : ofFloats(
            name,
            false,
            (item, row) -> {
              double number = value.at(item, row);
              if (number != 0
                  && !(Math.abs(number) >= Float.MIN_NORMAL
                      && Math.abs(number) <= Float.MAX_VALUE)) {
                throw new IllegalArgumentException(
                    "the " + name + " " + number + " is beyond the float32 of .fvecs; write .npy");
              }
              return number;
            });
  }

  /** Returns what stands for a row of the file that holds no point. */
  double absent() {
    return type == Type.INT32 ? -1 : Double.NaN;
  }

  /** Writes a value, in at most eight bytes. */
  void write(ByteBuffer out, double number) {
    switch (type) {
      case INT32 -> out.putInt((int) number);
      case FLOAT32 -> out.putFloat((float) number);
      case FLOAT64 -> out.putDouble(number);
      case TEXT -> throw notBinary();
    }
  }

  private static IllegalStateException notBinary() {
    return new IllegalStateException("labels are written only as CSV");
  }

  static String escaped(String text) {
    String inert = FORMULA.matcher(text).matches() ? "'" + text : text;
    return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}
