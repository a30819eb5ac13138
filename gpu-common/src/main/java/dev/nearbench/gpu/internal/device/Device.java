package dev.nearbench.gpu.internal.device;

import dev.nearbench.DeviceInfo;
import dev.nearbench.DeviceMemoryException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * One open CUDA or OpenCL device. Any thread may call it and what it returns. Failures are {@link
 * BackendException}s, and a lack of memory is a {@link DeviceMemoryException}.
 */
public interface Device extends AutoCloseable {
  DeviceInfo info();

  Limits limits();

  LaunchLimits launchLimits();

  /** Returns an NVIDIA card's PCI address. */
  Optional<String> pciAddress();

  KernelCompiler compiler();

  /**
   * Loads what {@link #compiler} made of the program. It lives until the device closes.
   *
   * @throws BackendException if the driver rejects the binary
   */
  Kernels load(Program program, byte[] binary);

  /** Allocates at least one byte of device memory. */
  Memory allocate(long bytes);

  /** Allocates page-locked host memory, which lives until the device closes. */
  Pinned pin(int bytes);

  /**
   * Opens a stream, which lives until the device closes.
   *
   * @param kernels supplies any program that the stream's own commands need
   */
  DeviceStream openStream(Function<Program, Kernels> kernels);

  @Override
  void close();

  /**
   * What a device allows.
   *
   * @param subnormals whether the driver promises not to flush subnormal float32 values to zero
   * @param localBytes the local memory that a group may declare
   * @param groupsProgress whether started groups are guaranteed forward progress, so that one may
   *     spin-wait for another for it
   */
  record Limits(
      int groupSize,
      long allocationBytes,
      boolean float64,
      boolean subnormals,
      int localBytes,
      boolean groupsProgress) {}

  /** Formats a PCI address as NVIDIA's tools do. */
  static String pciAddress(long domain, long bus, long slot) {
    return String.format(Locale.ROOT, "%08x:%02x:%02x.0", domain, bus, slot);
  }

  /** A block of device memory. */
  interface Memory {
    void free();
  }

  /** Host memory that the device copies to and from at full speed. */
  interface Pinned {
    /** Returns the bytes, in native order. Use absolute positions or a view. */
    ByteBuffer bytes();

    /** Waits for the last copy from it. */
    void await();
  }

  /** The kernels of a loaded program. */
  interface Kernels {
    /**
     * Queues a kernel. Arguments are {@link Memory}, Integer, Long or Float, as it declares them.
     */
    void launch(DeviceStream stream, String kernel, int groups, List<Object> arguments);

    /**
     * Returns whether the device can run every kernel in groups of the program's size. A kernel
     * that needs many registers may allow fewer threads than {@link Limits#groupSize}.
     */
    boolean fit();

    /** Writes an argument that is a number, and returns its size. */
    static int putNumber(ByteBuffer to, int at, Object argument) {
      if (argument instanceof Long number) {
        to.putLong(at, number);
        return Long.BYTES;
      }
      if (argument instanceof Double number) {
        to.putDouble(at, number);
        return Double.BYTES;
      }
      if (argument instanceof Float number) {
        to.putFloat(at, number);
        return Float.BYTES;
      }
      to.putInt(at, (Integer) argument);
      return Integer.BYTES;
    }
  }
}
