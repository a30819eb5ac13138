package dev.nearbench.bench.internal.knn;

import java.lang.management.ManagementFactory;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/** Measures objects by the live bytes on the Java heap, with and without them. */
public final class HeapSize {
  private static final Pattern TOTAL = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");

  private HeapSize() {}

  /** Returns the bytes that become unreachable in a step, if the JVM tells. */
  public static OptionalLong freedBy(Runnable release) {
    long before = liveBytes();
    release.run();
    long freed = before - liveBytes();
    return freed > 0 ? OptionalLong.of(freed) : OptionalLong.empty();
  }

  /** The runtime's own counters would round each large array up to whole regions of the heap. */
  private static long liveBytes() {
    try {
      Object histogram =
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "gcClassHistogram",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
      Matcher total = TOTAL.matcher(String.valueOf(histogram));
      return total.find() ? Long.parseLong(total.group(1)) : 0;
    } catch (JMException notHotSpot) {
      return 0;
    }
  }
}
