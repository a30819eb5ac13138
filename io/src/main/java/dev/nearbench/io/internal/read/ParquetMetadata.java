package dev.nearbench.io.internal.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.FileMetaData;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Parses Parquet's footer and page headers, which are Thrift messages. */
final class ParquetMetadata {
  private static final int TRAILER_BYTES = 8;

  private ParquetMetadata() {}

  /** The file ends with its metadata, the length of that, and {@code PAR1}. */
  static FileMetaData footer(FileBytes file) throws IOException {
    ByteBuffer trailer = file.read(file.size() - TRAILER_BYTES, TRAILER_BYTES);
    if (!StandardCharsets.ISO_8859_1.decode(trailer).toString().endsWith("PAR1")) {
      throw new IllegalArgumentException(
          "it does not end as Parquet does; it is cut short, encrypted or in another format");
    }
    int length = trailer.getInt(0);
    return parse(new FileMetaData(), file.read(file.size() - TRAILER_BYTES - length, length));
  }

  /**
   * Fills a message from the start of a buffer, and moves past it. Unlike Parquet's own {@code
   * Util}, this allows no string or list that is longer than the buffer.
   */
  static <T extends TBase<?, ?>> T parse(T message, ByteBuffer bytes) {
    ByteArrayInputStream in = FileBytes.stream(bytes);
    try {
      message.read(new TCompactProtocol(new TIOStreamTransport(in), bytes.limit(), bytes.limit()));
    } catch (TException | StackOverflowError e) {
      throw Libraries.damaged(e);
    }
    bytes.position(bytes.limit() - in.available());
    return message;
  }
}
