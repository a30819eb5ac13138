package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;

/**
 * The public header block of a LAS or LAZ file, versions 1.0 to 1.4, at the offsets of ASPRS's
 * specification.
 */
final class LasHeader {
  private static final int MIN_BYTES = 227;
  private static final int BYTES_1_3 = 235;
  private static final int BYTES_1_4 = 375;
  private static final int MIN_RECORD_BYTES = 20;
  private static final int VLR_HEADER_BYTES = 54;
  private static final int SCALES = 131;
  private static final int OFFSETS = 155;

  private final ByteBuffer bytes;
  private final int minorVersion;

  LasHeader(FileBytes file) throws IOException {
    if (!text(file.read(0, 4)).equals("LASF")) {
      throw new IllegalArgumentException(
          "it does not start with 'LASF', as a LAS point cloud does; export a well log as CSV");
    }
    ByteBuffer start = file.read(0, MIN_BYTES);
    minorVersion = start.get(25);
    bytes = file.read(0, Math.max(MIN_BYTES, start.getChar(94)));
    if (pointsStart() < bytes.capacity() || recordBytes() < MIN_RECORD_BYTES || count() < 0) {
      throw new IllegalArgumentException("its header is damaged");
    }
    for (int axis = 0; axis < 3; axis++) {
      if (bytes.getDouble(SCALES + axis * Double.BYTES) == 0) {
        throw new IllegalArgumentException("its header has a scale of 0; export it again");
      }
    }
  }

  long pointsStart() {
    return Integer.toUnsignedLong(bytes.getInt(96));
  }

  /** LASzip sets a high bit of the point format. */
  boolean compressed() {
    return (bytes.get(104) & 0xc0) != 0;
  }

  int recordBytes() {
    return bytes.getChar(105);
  }

  long count() {
    long extended = hasVersion(4, BYTES_1_4) ? bytes.getLong(247) : 0;
    return extended != 0 ? extended : Integer.toUnsignedLong(bytes.getInt(107));
  }

  /** Returns where the points end: at the waveforms or extended records, if there are any. */
  long pointsEnd(long fileSize) {
    return LongStream.of(
            hasVersion(3, BYTES_1_3) ? bytes.getLong(227) : 0,
            hasVersion(4, BYTES_1_4) && bytes.getInt(243) != 0 ? bytes.getLong(235) : 0)
        .filter(start -> start >= pointsStart())
        .reduce(fileSize, Math::min);
  }

  /** Turns a stored integer into a coordinate. */
  double coordinate(int axis, int stored) {
    return stored * bytes.getDouble(SCALES + axis * Double.BYTES)
        + bytes.getDouble(OFFSETS + axis * Double.BYTES);
  }

  /** Returns the content of the variable-length record that has a user id and a record id. */
  ByteBuffer record(FileBytes file, String userId, int recordId) throws IOException {
    long at = bytes.capacity();
    for (int left = bytes.getInt(100); left > 0 && at < pointsStart(); left--) {
      ByteBuffer head = file.read(at, VLR_HEADER_BYTES);
      at += VLR_HEADER_BYTES;
      if (text(head).startsWith(userId, 2) && head.getChar(18) == recordId) {
        return file.read(at, head.getChar(20));
      }
      at += head.getChar(20);
    }
    throw new IllegalArgumentException("it has no '" + userId + "' record; it is damaged");
  }

  private boolean hasVersion(int minor, int headerBytes) {
    return minorVersion >= minor && bytes.capacity() >= headerBytes;
  }

  private static String text(ByteBuffer bytes) {
    return StandardCharsets.ISO_8859_1.decode(bytes).toString();
  }
}
