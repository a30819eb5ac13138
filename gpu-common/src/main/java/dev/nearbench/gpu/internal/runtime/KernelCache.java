package dev.nearbench.gpu.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.BackendException;
import dev.nearbench.gpu.internal.device.KernelCompiler;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.CacheFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;

/**
 * Compiled programs on disk, named by a digest of their source and compiler. Each file starts with
 * a digest of its binary, so a damaged one is compiled again instead of reaching the driver.
 */
final class KernelCache {
  private static final int DIGEST_BYTES = 32;
  private static final System.Logger LOG = System.getLogger(KernelCache.class.getName());

  private final Path folder;

  KernelCache(Path folder) {
    this.folder = folder;
  }

  static KernelCache standard() {
    return new KernelCache(CacheFolder.path());
  }

  /** Loads the cached binary. If there is none, or the driver rejects it, compiles a new one. */
  <T> T load(Program program, KernelCompiler compiler, Function<byte[], T> loader) {
    String key = compiler.identity() + '\n' + program.source(compiler.prelude());
    Path file = folder.resolve(HexFormat.of().formatHex(digest(key.getBytes(UTF_8))) + ".bin");
    Optional<byte[]> cached = read(file);
    if (cached.isPresent()) {
      try {
        return loader.apply(cached.get());
      } catch (BackendException e) {
        LOG.log(System.Logger.Level.DEBUG, "the driver rejected " + file, e);
      }
    }
    byte[] binary = compiler.compile(program);
    T loaded = loader.apply(binary);
    write(file, binary);
    return loaded;
  }

  private static Optional<byte[]> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] expected = in.readNBytes(DIGEST_BYTES);
      return Optional.of(in.readAllBytes())
          .filter(binary -> Arrays.equals(digest(binary), expected));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Racing writers and full disks can only leave a file that fails its digest. */
  private void write(Path file, byte[] binary) {
    try {
      Files.createDirectories(folder);
      Files.write(
          file,
          ByteBuffer.allocate(DIGEST_BYTES + binary.length)
              .put(digest(binary))
              .put(binary)
              .array());
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "kernels will be compiled again next time", e);
    }
  }

  private static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
