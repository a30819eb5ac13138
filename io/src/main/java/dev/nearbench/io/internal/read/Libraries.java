package dev.nearbench.io.internal.read;

import java.io.IOException;

/** Guards around the third-party decoders. */
final class Libraries {
  private Libraries() {}

  /** Refuses a format whose optional library, known by one of its classes, is absent. */
  static void require(String format, String artifact, String className) {
    try {
      Class.forName(className, false, Libraries.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "reading " + format + " needs the library " + artifact + "; add it to your dependencies",
          e);
    }
  }

  /**
   * Runs a decoder that may throw any unchecked exception on damaged bytes. This project's own
   * refusals pass through.
   */
  static <T> T decoding(PointFile.IoSupplier<T> decoder) throws IOException {
    try {
      return decoder.get();
    } catch (RuntimeException e) {
      boolean ours =
          e instanceof IllegalArgumentException
              && e.getStackTrace().length > 0
              && e.getStackTrace()[0].getClassName().startsWith("dev.nearbench");
      throw ours ? e : damaged(e);
    }
  }

  static IllegalArgumentException damaged(Throwable cause) {
    return new IllegalArgumentException(damaged().getMessage(), cause);
  }

  static IllegalArgumentException damaged() {
    return new IllegalArgumentException("it is cut short or damaged; copy or export it again");
  }
}
