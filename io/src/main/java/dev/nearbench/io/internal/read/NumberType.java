package dev.nearbench.io.internal.read;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which binary files store a number. */
enum NumberType {
  INT8('i', 1),
  UINT8('u', 1),
  INT16('i', 2),
  UINT16('u', 2),
  INT32('i', 4),
  UINT32('u', 4),
  INT64('i', 8),
  UINT64('u', 8),
  FLOAT16('f', 2),
  FLOAT32('f', 4),
  FLOAT64('f', 8);

  private final char kind;
  private final int bytes;

  NumberType(char kind, int bytes) {
    this.kind = kind;
    this.bytes = bytes;
  }

  /** Returns the type of a code such as {@code f4}, in either case. */
  static Optional<NumberType> ofCode(String code) {
    return Stream.of(values())
        .filter(type -> code.equalsIgnoreCase("" + type.kind + type.bytes))
        .findFirst();
  }

  int bytes() {
    return bytes;
  }

  /** Returns whether every value of this type is a float32 too. */
  boolean fitsFloat32() {
    return bytes < 4 || this == FLOAT32;
  }

  /** Reads a number at an offset, in the buffer's byte order. */
  double get(ByteBuffer buffer, int at) {
    return switch (this) {
      case INT8 -> buffer.get(at);
      case UINT8 -> Byte.toUnsignedInt(buffer.get(at));
      case INT16 -> buffer.getShort(at);
      case UINT16 -> Short.toUnsignedInt(buffer.getShort(at));
      case INT32 -> buffer.getInt(at);
      case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
      case INT64 -> (double) buffer.getLong(at);
      case UINT64 -> (double) buffer.getLong(at) + (buffer.getLong(at) < 0 ? 0x1p64 : 0);
      case FLOAT16 -> half(buffer.getShort(at));
      case FLOAT32 -> buffer.getFloat(at);
      case FLOAT64 -> buffer.getDouble(at);
    };
  }

  boolean isFloat() {
    return kind == 'f';
  }

  /** Returns a number as text. A 64-bit id keeps every digit. */
  String text(ByteBuffer buffer, int at) {
    return switch (this) {
      case INT64 -> Long.toString(buffer.getLong(at));
      case UINT64 -> Long.toUnsignedString(buffer.getLong(at));
      case FLOAT16, FLOAT32 -> Float.toString((float) get(buffer, at));
      case FLOAT64 -> Double.toString(get(buffer, at));
      default -> Long.toString((long) get(buffer, at));
    };
  }

  /** Decodes float16: moved into a float32, its bits are 2^112 too small, even if subnormal. */
  private static double half(short bits) {
    int magnitude = bits & 0x7fff;
    double value =
        magnitude < 0x7c00
            ? Float.intBitsToFloat(magnitude << 13) * 0x1p112
            : magnitude == 0x7c00 ? Double.POSITIVE_INFINITY : Double.NaN;
    return bits < 0 ? -value : value;
  }
}
