package dev.nearbench.gpu.internal.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A kernel file, specialised.
 *
 * @param file its path under {@code dev/nearbench/kernels}
 * @param threads the size of a group, for all its kernels
 * @param residentGroups how many groups should fit a multiprocessor, which caps their registers
 * @param dynamicLocalBytes the size of a kernel's {@code DYNAMIC_LOCAL} array, which on CUDA may
 *     pass the limit on local memory
 * @param defines each a name, or a name and a value with a space between
 */
public record Program(
    String file, int threads, int residentGroups, int dynamicLocalBytes, List<String> defines) {
  /** The largest group that every usable device allows. */
  public static final int SMALL_GROUP = 64;

  /** The threads that share one query or row. On NVIDIA's cards they run in step. */
  public static final int WARP = 32;

  private static final Pattern INCLUDE = Pattern.compile("#include (\\S+)");

  /** Returns the size of group that suits most kernels, on a device with a limit. */
  public static int usualGroup(int groupLimit) {
    return groupLimit >= 256 ? 256 : SMALL_GROUP;
  }

  public static Program of(String file, int threads, String... defines) {
    return new Program(file, threads, 1, 0, List.of(defines));
  }

  public Program with(String... more) {
    return new Program(
        file,
        threads,
        residentGroups,
        dynamicLocalBytes,
        Stream.concat(defines.stream(), Stream.of(more)).toList());
  }

  public Program withThreads(int count) {
    return new Program(file, count, residentGroups, dynamicLocalBytes, defines);
  }

  public Program withResidentGroups(int groups) {
    return new Program(file, threads, groups, dynamicLocalBytes, defines);
  }

  public Program withDynamicLocalBytes(int bytes) {
    return new Program(file, threads, residentGroups, bytes, defines);
  }

  /** Returns the whole text: the defines, the prelude, and the file with each include once. */
  public String source(String prelude) {
    StringBuilder text = new StringBuilder();
    Stream.concat(
            Stream.of(
                "THREADS " + threads,
                "RESIDENT_GROUPS " + residentGroups,
                "DYNAMIC_LOCAL_BYTES " + dynamicLocalBytes),
            defines.stream())
        .forEach(define -> text.append("#define ").append(define).append('\n'));
    Set<String> included = new HashSet<>();
    for (String part : List.of(prelude, "common.h", file)) {
      include(part, included, text);
    }
    return text.toString();
  }

  private void include(String path, Set<String> included, StringBuilder text) {
    if (!included.add(path)) {
      return;
    }
    List<String> lines = read(path).lines().toList();
    text.append("#line 1 \"").append(path).append("\"\n");
    for (int i = 0; i < lines.size(); i++) {
      Matcher include = INCLUDE.matcher(lines.get(i));
      if (include.matches()) {
        include(includedPath(include.group(1)), included, text);
        text.append("#line ").append(i + 2).append(" \"").append(path).append("\"\n");
      } else {
        text.append(lines.get(i)).append('\n');
      }
    }
  }

  /** Returns the path that an include names, in quotes or through one of the defines. */
  private String includedPath(String operand) {
    return defines.stream()
        .filter(define -> define.startsWith(operand + " "))
        .map(define -> define.substring(operand.length() + 1))
        .findFirst()
        .orElse(operand)
        .replace("\"", "");
  }

  private static String read(String path) {
    try (InputStream in = Program.class.getResourceAsStream("/dev/nearbench/kernels/" + path)) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the file with its includes, and no prelude. */
  String ownSource() {
    StringBuilder text = new StringBuilder();
    include(file, new HashSet<>(), text);
    return text.toString();
  }
}
