package dev.nearbench.internal.backend;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One device's name, split into its family and number. A backend's name joins several by +. */
public record BackendName(String family, int ordinal) {
  /** All families, the fastest first. */
  public static final List<String> FAMILIES =
      List.of("cuda", "opencl", "cpu-parallel", "cpu-serial");

  /** The number that stands for every device of a family. */
  public static final int ALL = -1;

  private static final Pattern NUMBERED = Pattern.compile("(cuda|opencl)(?::(\\d{1,4}|all))?");

  /** Returns whether a name is a Java backend's. For an open one, use {@link Engines}. */
  public static boolean isJava(String name) {
    return name.equals("cpu-serial") || name.equals("cpu-parallel");
  }

  /** Returns whether a name may stand for more than one device. */
  public static boolean isGroup(String name) {
    List<BackendName> devices = parseAll(name);
    return devices.size() > 1 || devices.get(0).ordinal == ALL;
  }

  /** Returns a backend's name in its shortest spelling. */
  public static String canonical(String name) {
    return parseAll(name).stream().map(BackendName::toString).collect(Collectors.joining("+"));
  }

  /** Returns the first device that a backend's name lists. */
  public static BackendName parse(String name) {
    return parseAll(name).get(0);
  }

  public static List<BackendName> parseAll(String name) {
    return Stream.of(name.split("\\+", -1)).map(BackendName::parseOne).toList();
  }

  private static BackendName parseOne(String name) {
    if (isJava(name)) {
      return new BackendName(name, 0);
    }
    Matcher match = NUMBERED.matcher(name);
    if (!match.matches()) {
      throw new IllegalArgumentException(
          "unknown backend '"
              + name
              + "'; use cpu-serial, cpu-parallel, opencl[:N] or cuda[:N], or several, as in cuda:0+cuda:1 or cuda:all");
    }
    String number = Objects.requireNonNullElse(match.group(2), "0");
    return new BackendName(match.group(1), number.equals("all") ? ALL : Integer.parseInt(number));
  }

  @Override
  public String toString() {
    return ordinal == 0 ? family : family + ":" + (ordinal == ALL ? "all" : ordinal);
  }
}
