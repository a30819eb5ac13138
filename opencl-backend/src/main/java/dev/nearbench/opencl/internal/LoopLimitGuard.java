package dev.nearbench.opencl.internal;

import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.internal.DeviceLimitException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;

/**
 * Detects launches that Mesa's llvmpipe has cut short. It allows a thread 65,535 loop iterations in
 * all, and then ends every loop after its first, with no error. Sums come out partial and searches
 * stop early, and the count cannot be known beforehand.
 *
 * <p>So on that device each kernel gets one more parameter, and ends with a loop of two iterations.
 * If only one runs, the limit was reached, and the launch is refused.
 */
final class LoopLimitGuard {
  static final int BYTES = 2 * Integer.BYTES;

  private static final Pattern KERNEL_HEAD =
      Pattern.compile("(?m)^((?:SCALAR_)?KERNEL \\w+\\([^)]*)\\) \\{");

  /** The guard's words are the iterations to make, and a flag that says whether any were lost. */
  static final String CHECK_FUNCTION =
      """
      static inline void check_loops(__global volatile uint* guard) {
        uint made = 0;
        while (made < guard[0]) made++;
        if (made < guard[0]) guard[1] = 1;
      }
      """;

  private static final String CHECK = "check_loops(loop_guard);";
  private static final int ITERATIONS = 2;

  private final OpenClDevice.Allocation words;

  /** Takes over {@link #BYTES} of device memory. */
  LoopLimitGuard(OpenClDevice.Allocation words) {
    this.words = words;
  }

  static boolean isNeededOn(FoundDevice device) {
    return device.info().name().startsWith("llvmpipe");
  }

  /** Returns a program's source with the check at every exit of every kernel. */
  static String instrument(String source) {
    StringBuilder guarded = new StringBuilder(CHECK_FUNCTION);
    int copied = 0;
    for (Matcher head = KERNEL_HEAD.matcher(source); head.find(); ) {
      int end = closingBrace(source, head.end());
      guarded
          .append(source, copied, head.end(1))
          .append(", __global volatile uint* loop_guard) {")
          .append(source.substring(head.end(), end).replace("return;", "{ " + CHECK + " return; }"))
          .append(CHECK);
      copied = end;
    }
    return guarded.append(source, copied, source.length()).toString();
  }

  private static int closingBrace(String source, int from) {
    int at = from - 1;
    for (int depth = 1; depth > 0; ) {
      char next = source.charAt(++at);
      depth += next == '{' ? 1 : next == '}' ? -1 : 0;
    }
    return at;
  }

  /** Returns instrumented kernels as the callers know them. Each launch is waited for. */
  Device.Kernels around(Device.Kernels kernels) {
    return new Device.Kernels() {
      @Override
      public void launch(DeviceStream stream, String kernel, int groups, List<Object> arguments) {
        stream.fill(words, 2, 0);
        stream.fill(words, 1, ITERATIONS);
        kernels.launch(
            stream, kernel, groups, Stream.concat(arguments.stream(), Stream.of(words)).toList());
        if (wasCutShort(((OpenClStream) stream).queue())) {
          throw new DeviceLimitException(
              "llvmpipe silently ends a kernel's loops after 65,535 iterations, and "
                  + kernel
                  + " needs more for this input; use cpu-parallel, or PoCL for OpenCL on a CPU");
        }
      }

      @Override
      public boolean fit() {
        return kernels.fit();
      }
    };
  }

  private boolean wasCutShort(cl_command_queue queue) {
    int[] flag = new int[1];
    OpenCl.check(
        CL.clEnqueueReadBuffer(
            queue,
            words.handle(),
            true,
            Integer.BYTES,
            Integer.BYTES,
            Pointer.to(flag),
            0,
            null,
            null),
        "checking a launch");
    return flag[0] != 0;
  }

  void release() {
    words.free();
  }
}
