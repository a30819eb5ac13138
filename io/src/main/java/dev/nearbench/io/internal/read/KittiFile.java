package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;

/**
 * A lidar sweep as KITTI stores it: x, y, z and reflectance as float32, with no header. nuScenes'
 * {@code .pcd.bin} adds the ring. Many other formats are named {@code .bin} too, so values that no
 * lidar gives are refused.
 */
final class KittiFile {
  private static final List<String> NAMES = List.of("x", "y", "z", "intensity", "ring");
  private static final float MAX_METRES = 1e8f;
  private static final float MAX_INTENSITY = 65_535;

  private KittiFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    int width = context.file().toString().toLowerCase(Locale.ROOT).endsWith(".pcd.bin") ? 5 : 4;
    ByteBuffer row = ByteBuffer.allocate(width * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    if (context.size() == 0 || context.size() % row.capacity() != 0) {
      throw notASweep("its " + context.size() + " bytes are not rows of " + width + " floats");
    }
    long rows = context.size() / row.capacity();
    try (DataInputStream in = context.open()) {
      in.readFully(row.array());
      checkRow(row, 0);
      Coordinates points =
          context
              .choose(NAMES.subList(0, width), new int[] {0, 1, 2})
              .reserve(rows, NumberType.FLOAT32);
      for (long number = 0; number < rows; number++) {
        if (number > 0) {
          in.readFully(row.array());
          checkRow(row, number);
        }
        points.put(number, column -> row.getFloat(column * Float.BYTES));
      }
      return points;
    }
  }

  /** The integers of another format's header show as subnormal floats. */
  private static void checkRow(ByteBuffer row, long number) {
    for (int column = 0; column < 4; column++) {
      float value = row.getFloat(column * Float.BYTES);
      boolean inRange =
          column < 3 ? Math.abs(value) <= MAX_METRES : value >= 0 && value <= MAX_INTENSITY;
      if (!inRange || (value != 0 && Math.abs(value) < Float.MIN_NORMAL)) {
        throw notASweep("row " + number + " would have the " + NAMES.get(column) + " " + value);
      }
    }
  }

  private static IllegalArgumentException notASweep(String reason) {
    return new IllegalArgumentException(
        "a .bin file is read as KITTI's x, y, z and intensity, but "
            + reason
            + "; rename DiskANN's vectors to .fbin, .u8bin or .i8bin, save word2vec's as text, and save any other array with numpy.save");
  }
}
