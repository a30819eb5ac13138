package dev.nearbench.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Writes files so that they appear whole or not at all. Each is written to a temporary file, its
 * draft, in the same folder. Older files stay until every draft is complete and is renamed.
 */
public final class AtomicFiles implements AutoCloseable {
  /** Each draft, and the file that it is to become. */
  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  /** Fills a file that is not yet in its place. */
  @FunctionalInterface
  public interface Draft {
    void write(Path draft) throws IOException;
  }

  /** Writes a single file. */
  public static void write(Path file, Draft content) throws IOException {
    try (AtomicFiles files = new AtomicFiles()) {
      files.add(file, content);
      files.commit();
    }
  }

  /** Writes a single file, creates its folder first if that is missing, and returns the file. */
  public static Path writeInFolder(Path file, Draft content) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    write(file, content);
    return file;
  }

  /** Rewraps a write failure so that it names the user's file, and not the draft. */
  public static IOException naming(Path file, IOException failure) {
    IOException named =
        failure instanceof AccessDeniedException
            ? new AccessDeniedException(file.toString())
            : failure instanceof NoSuchFileException
                ? new NoSuchFileException(String.valueOf(file.toAbsolutePath().getParent()))
                : new IOException(
                    "cannot write "
                        + file
                        + ": "
                        + (failure instanceof FileSystemException system
                            ? system.getReason()
                            : Objects.requireNonNullElse(
                                failure.getMessage(), failure.getClass().getSimpleName())));
    named.initCause(failure);
    return named;
  }

  /** Writes a file's draft, hidden so that one left by a kill does not make a folder look used. */
  public void add(Path file, Draft content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("cannot write " + file + ": it is a folder");
    }
    Path draft =
        file.resolveSibling("." + file.getFileName() + "." + UUID.randomUUID() + ".partial");
    drafts.put(draft, file);
    if (draft.getFileSystem().equals(FileSystems.getDefault())) {
      // Ctrl-C ends the JVM without running any finally block.
      draft.toFile().deleteOnExit();
    }
    try {
      content.write(draft);
    } catch (IOException e) {
      throw naming(file, e);
    } catch (UncheckedIOException e) {
      throw naming(file, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Puts every draft in its place, or else none. */
  public void commit() throws IOException {
    commit(List.copyOf(drafts.entrySet()));
  }

  /**
   * Renames the drafts in order. Each replaced file but the last is kept as a backup until all
   * later renames succeed, and is restored if one fails.
   */
  private static void commit(List<Map.Entry<Path, Path>> pending) throws IOException {
    if (pending.isEmpty()) {
      return;
    }
    Path draft = pending.get(0).getKey();
    Path file = pending.get(0).getValue();
    if (pending.size() == 1) {
      rename(draft, file, file);
      return;
    }
    Path older = draft.resolveSibling(draft.getFileName() + ".old");
    boolean replacing = Files.exists(file);
    if (replacing) {
      rename(file, older, file);
    }
    try {
      rename(draft, file, file);
      commit(pending.subList(1, pending.size()));
    } catch (IOException e) {
      if (replacing) {
        rename(older, file, file);
      } else {
        Files.deleteIfExists(file);
      }
      throw e;
    }
    Files.deleteIfExists(older);
  }

  private static void rename(Path from, Path to, Path named) throws IOException {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw naming(named, e);
    }
  }

  /** Deletes the drafts that were not committed. */
  @Override
  public void close() throws IOException {
    for (Path draft : drafts.keySet()) {
      Files.deleteIfExists(draft);
    }
  }
}
