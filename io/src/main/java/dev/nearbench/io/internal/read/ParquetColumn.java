package dev.nearbench.io.internal.read;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A leaf of a Parquet schema, and the meaning of its values.
 *
 * @param name the path to it, without the wrappers of a list's elements
 * @param maxDefinition the definition level of a value that is present
 * @param maxRepetition the number of lists around it
 */
record ParquetColumn(String name, SchemaElement element, int maxDefinition, int maxRepetition) {
  private static final int MAX_DEPTH = 64;

  /** Returns the leaves of a schema, which is stored as a tree in depth-first order. */
  static List<ParquetColumn> of(List<SchemaElement> schema) {
    List<ParquetColumn> leaves = new ArrayList<>();
    Iterator<SchemaElement> rest = schema.iterator();
    new ParquetColumn("", rest.next(), 0, 0).addLeaves(rest, leaves, 0);
    return leaves;
  }

  private void addLeaves(Iterator<SchemaElement> rest, List<ParquetColumn> leaves, int depth) {
    if (depth > MAX_DEPTH) {
      throw Libraries.damaged();
    }
    if (depth > 0 && element.getNum_children() == 0 && element.isSetType()) {
      leaves.add(this);
    }
    boolean wrapper =
        depth > 0
            && element.getNum_children() == 1
            && (element.getConverted_type() == ConvertedType.LIST
                || element.getRepetition_type() == FieldRepetitionType.REPEATED);
    for (int i = 0; i < element.getNum_children(); i++) {
      SchemaElement child = rest.next();
      FieldRepetitionType repetition = child.getRepetition_type();
      new ParquetColumn(
              wrapper ? name : (depth == 0 ? "" : name + ".") + child.getName(),
              child,
              maxDefinition + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1),
              maxRepetition + (repetition == FieldRepetitionType.REPEATED ? 1 : 0))
          .addLeaves(rest, leaves, depth + 1);
    }
  }

  /** Returns the bytes of a plain value, or -1 if each value has a length of its own. */
  int valueBytes() {
    return switch (element.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> Math.max(1, element.getType_length());
      case BYTE_ARRAY -> -1;
    };
  }

  /**
   * Returns the narrowest type that holds the values, if they are numbers. Dates and times are not.
   */
  Optional<NumberType> type() {
    if (isDecimal()) {
      return Optional.of(NumberType.FLOAT64);
    }
    if (element.isSetLogicalType() && !element.getLogicalType().isSetINTEGER()) {
      return Optional.of(NumberType.FLOAT16)
          .filter(half -> element.getLogicalType().isSetFLOAT16());
    }
    if (element.isSetConverted_type()) {
      // INT_8 to UINT_64. Those of under 32 bits are stored in 32, low bytes first.
      String converted = element.getConverted_type().name().replace("_", "");
      return Stream.of(NumberType.values()).filter(type -> type.name().equals(converted)).findAny();
    }
    return Optional.ofNullable(
        switch (element.getType()) {
          case INT32 -> NumberType.INT32;
          case INT64 -> NumberType.INT64;
          case FLOAT -> NumberType.FLOAT32;
          case DOUBLE -> NumberType.FLOAT64;
          default -> null;
        });
  }

  /** Returns the function from a value's bytes to its number. */
  ToDoubleFunction<ByteBuffer> number() {
    NumberType type = type().orElseThrow();
    return isDecimal()
        ? value -> decimal(value).doubleValue()
        : value -> type.get(value, value.position());
  }

  /** Returns the function from a value's bytes to its text as a label. */
  Function<ByteBuffer, String> text() {
    if (isDecimal()) {
      return value -> decimal(value).toPlainString();
    }
    if (element.getType() == Type.BYTE_ARRAY) {
      return value -> StandardCharsets.UTF_8.decode(value.duplicate()).toString();
    }
    if (element.getType() == Type.BOOLEAN) {
      return value -> Boolean.toString(value.get(value.position()) != 0);
    }
    NumberType type = type().orElseThrow(Field::unusableLabel);
    return value -> type.text(value, value.position());
  }

  /** The 76 digits are the most that Arrow's decimals have. */
  private boolean isDecimal() {
    return element.getConverted_type() == ConvertedType.DECIMAL
        && element.getScale() >= 0
        && element.getScale() <= 76;
  }

  private BigDecimal decimal(ByteBuffer value) {
    int at = value.position();
    return switch (element.getType()) {
      case INT32 -> BigDecimal.valueOf(value.getInt(at), element.getScale());
      case INT64 -> BigDecimal.valueOf(value.getLong(at), element.getScale());
      default ->
          new BigDecimal(
              new BigInteger(value.array(), value.arrayOffset() + at, value.remaining()),
              element.getScale());
    };
  }
}
