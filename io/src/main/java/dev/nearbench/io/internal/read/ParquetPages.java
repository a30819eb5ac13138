package dev.nearbench.io.internal.read;

import dev.nearbench.internal.Heap;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column chunk, which is one column of one row group: an optional dictionary page, then
 * data pages. A data page holds each entry's repetition level, which is 0 where a row starts, then
 * each entry's definition level, then the values of those entries that are not null.
 */
final class ParquetPages {
  /** Neither Snappy nor LZ4 can shrink data by more than this factor. */
  private static final int MAX_BLOCK_RATIO = 256;

  /** A page's header is a few dozen bytes, and at times the page's least and greatest values. */
  private static final int MAX_HEADER_BYTES = 1 << 16;

  @FunctionalInterface
  interface Entries {
    /** Takes the next entry. A null, and an empty list, have no value. */
    void accept(boolean startsRow, @Nullable ByteBuffer value);
  }

  private final ParquetColumn column;
  private final ColumnMetaData chunk;
  private final Entries entries;
  private final List<ByteBuffer> dictionary = new ArrayList<>();
  private long entriesLeft;

  ParquetPages(ParquetColumn column, ColumnMetaData chunk, Entries entries) {
    this.column = column;
    this.chunk = chunk;
    this.entries = entries;
    entriesLeft = chunk.getNum_values();
  }

  void read(FileBytes file) throws IOException {
    long dictionaryAt = chunk.getDictionary_page_offset();
    long dataAt = chunk.getData_page_offset();
    long at = dictionaryAt > 0 ? Math.min(dictionaryAt, dataAt) : dataAt;
    while (entriesLeft > 0) {
      ByteBuffer window = file.read(at, Math.min(MAX_HEADER_BYTES, file.size() - at));
      PageHeader header = ParquetMetadata.parse(new PageHeader(), window);
      at += window.position();
      ByteBuffer stored = file.read(at, header.getCompressed_page_size());
      at += stored.capacity();
      CRC32 checksum = new CRC32();
      if (header.isSetCrc()) {
        checksum.update(stored.duplicate());
      }
      if ((int) checksum.getValue() != header.getCrc()) {
        throw Libraries.damaged();
      }
      readPage(header, stored);
    }
  }

  private void readPage(PageHeader header, ByteBuffer stored) throws IOException {
    int size = header.getUncompressed_page_size();
    switch (header.getType()) {
      case DICTIONARY_PAGE -> {
        Supplier<ByteBuffer> values = values(Encoding.PLAIN, decompress(stored, size));
        for (int i = 0; i < header.getDictionary_page_header().getNum_values(); i++) {
          dictionary.add(values.get().slice().order(ByteOrder.LITTLE_ENDIAN));
        }
      }
      case DATA_PAGE -> {
        DataPageHeader data = header.getData_page_header();
        ByteBuffer page = decompress(stored, size);
        LongSupplier repetitions =
            prefixedLevels(page, column.maxRepetition(), data.getRepetition_level_encoding());
        LongSupplier definitions =
            prefixedLevels(page, column.maxDefinition(), data.getDefinition_level_encoding());
        readEntries(data.getNum_values(), repetitions, definitions, data.getEncoding(), page);
      }
      case DATA_PAGE_V2 -> {
        // Here the levels are never compressed.
        DataPageHeaderV2 data = header.getData_page_header_v2();
        LongSupplier repetitions =
            levels(stored, data.getRepetition_levels_byte_length(), column.maxRepetition());
        LongSupplier definitions =
            levels(stored, data.getDefinition_levels_byte_length(), column.maxDefinition());
        ByteBuffer page =
            data.isIs_compressed() ? decompress(stored, size - stored.position()) : stored;
        readEntries(data.getNum_values(), repetitions, definitions, data.getEncoding(), page);
      }
      case INDEX_PAGE -> {}
    }
  }

  private void readEntries(
      int count,
      LongSupplier repetitions,
      LongSupplier definitions,
      Encoding encoding,
      ByteBuffer page) {
    if (count < 0 || count > entriesLeft) {
      throw Libraries.damaged();
    }
    entriesLeft -= count;
    // A page of nulls may lack even the header of its encoding.
    Supplier<ByteBuffer> values = values(page.hasRemaining() ? encoding : Encoding.PLAIN, page);
    for (int i = 0; i < count; i++) {
      entries.accept(
          repetitions.getAsLong() == 0,
          definitions.getAsLong() == column.maxDefinition() ? values.get() : null);
    }
  }

  private static LongSupplier prefixedLevels(ByteBuffer page, int max, Encoding encoding) {
    if (max > 0 && encoding != Encoding.RLE) {
      throw unsupported("levels in the encoding " + encoding);
    }
    return levels(page, max == 0 ? 0 : page.getInt(), max);
  }

  private static LongSupplier levels(ByteBuffer page, int bytes, int max) {
    return new ParquetEncodings.Runs(
        ParquetEncodings.take(page, bytes), Integer.SIZE - Integer.numberOfLeadingZeros(max));
  }

  private Supplier<ByteBuffer> values(Encoding encoding, ByteBuffer page) {
    return switch (encoding) {
      case PLAIN ->
          column.element().getType() == Type.BOOLEAN
              ? ParquetEncodings.bits(page)
              : ParquetEncodings.plain(page, column.valueBytes());
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
        LongSupplier indices = new ParquetEncodings.Runs(page, page.get());
        yield () -> dictionary.get((int) indices.getAsLong());
      }
      case RLE -> ParquetEncodings.integers(prefixedLevels(page, 1, encoding));
      case DELTA_BINARY_PACKED -> ParquetEncodings.integers(new ParquetEncodings.Deltas(page));
      case DELTA_LENGTH_BYTE_ARRAY -> ParquetEncodings.deltaLengths(page);
      case DELTA_BYTE_ARRAY -> ParquetEncodings.deltaStrings(page);
      case BYTE_STREAM_SPLIT -> ParquetEncodings.byteStreamSplit(page, column.valueBytes());
      default -> throw unsupported("the encoding " + encoding);
    };
  }

  private ByteBuffer decompress(ByteBuffer stored, int size) throws IOException {
    if (size == 0) {
      return ByteBuffer.allocate(0);
    }
    InputStream in = FileBytes.stream(stored);
    return switch (chunk.getCodec()) {
      case UNCOMPRESSED -> stored;
      case SNAPPY -> decompressBlock(new SnappyDecompressor(), stored, size);
      case LZ4_RAW -> decompressBlock(new Lz4Decompressor(), stored, size);
      case LZ4 -> decompressOldLz4(stored, size);
      case GZIP -> decompressStream(new GZIPInputStream(in), size);
      case ZSTD -> decompressStream(new ZstdInputStream(in), size);
      default -> throw unsupported("the compression " + chunk.getCodec());
    };
  }

  private static ByteBuffer decompressBlock(Decompressor codec, ByteBuffer stored, int size) {
    ByteBuffer page = roomFor(stored, size);
    codec.decompress(stored, page);
    return page.flip();
  }

  /**
   * Spark frames LZ4 as Hadoop does: each stretch of the page has its size, then blocks that each
   * have theirs, big-endian. fastparquet writes one bare block, whose start is no such size.
   */
  private static ByteBuffer decompressOldLz4(ByteBuffer stored, int size) {
    Decompressor codec = new Lz4Decompressor();
    ByteBuffer framed = stored.slice().order(ByteOrder.BIG_ENDIAN);
    if (framed.remaining() < Integer.BYTES || Integer.toUnsignedLong(framed.getInt(0)) > size) {
      return decompressBlock(codec, stored, size);
    }
    ByteBuffer page = roomFor(stored, size);
    while (page.hasRemaining()) {
      int end = page.position() + framed.getInt();
      while (page.position() < end) {
        codec.decompress(ParquetEncodings.take(framed, framed.getInt()), page);
      }
    }
    return page.flip();
  }

  private static ByteBuffer roomFor(ByteBuffer stored, int size) {
    if (size / MAX_BLOCK_RATIO > stored.remaining()) {
      throw Libraries.damaged();
    }
    return FileBytes.littleEndian(FileBytes.allocate(size));
  }

  /** Takes memory as the bytes arrive, since these codecs have no useful greatest ratio. */
  private static ByteBuffer decompressStream(InputStream stream, int size) {
    Heap.check("its buffers", 2.0 * size, "");
    try (stream) {
      byte[] page = stream.readNBytes(size);
      if (stream.read() >= 0) {
        throw Libraries.damaged();
      }
      return FileBytes.littleEndian(page);
    } catch (IOException e) {
      throw Libraries.damaged(e);
    }
  }

  private static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException(
        "it uses "
            + what
            + ", which nearbench does not read; save it again with pandas.read_parquet(path).to_parquet('out.parquet')");
  }
}
