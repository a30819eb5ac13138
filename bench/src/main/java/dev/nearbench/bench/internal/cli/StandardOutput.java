package dev.nearbench.bench.internal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * Standard output, which ends the command in silence once its reader has gone, as under {@code
 * head}.
 */
final class StandardOutput extends FileOutputStream {
  /** What a shell reports for a program that SIGPIPE ended. */
  private static final int BROKEN_PIPE = 141;

  StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      if ("Broken pipe".equals(e.getMessage())) {
        System.exit(BROKEN_PIPE);
      }
      throw e;
    }
  }
}
