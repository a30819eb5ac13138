package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.BackendException;
import dev.nearbench.internal.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Puts the native half of JCuda or JOCL where the binding looks for it. Left to themselves, both
 * write it in place and load whatever they find there, so a JVM that starts beside another, or
 * after one that was killed, can map half a file and crash.
 */
public final class BindingLibrary {
  private static final Set<String> UNPACKED = ConcurrentHashMap.newKeySet();

  private BindingLibrary() {}

  /** Call before the binding's first use. A platform that its jar has no file for is left to it. */
  public static void unpack(Class<?> binding, String fileName) {
    if (UNPACKED.contains(fileName)) {
      return;
    }
    Path file = Path.of(System.getProperty("java.io.tmpdir"), fileName);
    try (InputStream packed = binding.getResourceAsStream("/lib/" + fileName)) {
      if (packed == null) {
        return;
      }
      byte[] whole = packed.readAllBytes();
      if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), whole)) {
        AtomicFiles.write(file, draft -> Files.write(draft, whole));
      }
      UNPACKED.add(fileName);
    } catch (IOException e) {
      throw new BackendException(
          "cannot unpack " + file + "; set java.io.tmpdir to a folder of your own (" + e + ")");
    }
  }
}
