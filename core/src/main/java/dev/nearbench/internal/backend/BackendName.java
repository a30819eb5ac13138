package dev.nearbench.internal.backend;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A backend's name, split into its family and device number. */
public record BackendName(String family, int ordinal) {
  /** All families, the fastest first. */
  public static final List<String> FAMILIES =
      List.of("cuda", "opencl", "cpu-parallel", "cpu-serial");

  private static final Pattern NUMBERED = Pattern.compile("(cuda|opencl)(?::(\\d{1,4}))?");

  /** Returns whether a name is a Java backend's. For an open one, use {@link Engines}. */
  public static boolean isJava(String name) {
    return name.equals("cpu-serial") || name.equals("cpu-parallel");
  }

  public static BackendName parse(String name) {
    if (isJava(name)) {
      return new BackendName(name, 0);
    }
    Matcher match = NUMBERED.matcher(name);
    if (!match.matches()) {
      throw new IllegalArgumentException(
          "unknown backend '" + name + "'; use cpu-serial, cpu-parallel, opencl[:N] or cuda[:N]");
    }
    return new BackendName(
        match.group(1), match.group(2) == null ? 0 : Integer.parseInt(match.group(2)));
  }

  @Override
  public String toString() {
    return ordinal == 0 ? family : family + ":" + ordinal;
  }
}
