package dev.nearbench.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A backend's name, split into its family and device number. */
public record BackendName(String family, int ordinal) {
  private static final Pattern NUMBERED = Pattern.compile("(cuda|opencl)(?::(\\d{1,4}))?");

  public static BackendName parse(String name) {
    if (name.equals("cpu-serial") || name.equals("cpu-parallel")) {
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
