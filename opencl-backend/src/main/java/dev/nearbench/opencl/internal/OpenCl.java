package dev.nearbench.opencl.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.BackendException;
import dev.nearbench.DeviceMemoryException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** Checked calls into OpenCL. JOCL's own exceptions are a global switch, so they are not used. */
final class OpenCl {
  private OpenCl() {}

  static void check(int code, String action) {
    if (code == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL.CL_OUT_OF_HOST_MEMORY) {
      throw new DeviceMemoryException(
          "the OpenCL device ran out of memory while "
              + action
              + "; close other indexes, lower the scratch budget, or use fewer points");
    }
    if (code != CL.CL_SUCCESS) {
      throw new BackendException(
          "OpenCL failed while " + action + ": " + CL.stringFor_errorCode(code));
    }
  }

  /** Makes a call that returns an object and puts its status in the array it is given. */
  static <T> T create(String action, Function<int[], T> call) {
    int[] code = new int[1];
    T created = call.apply(code);
    check(code[0], action);
    return created;
  }

  /** One of the {@code clGet..Info} functions, bound to its object and property. */
  @FunctionalInterface
  interface Query {
    int read(long size, @Nullable Pointer value, long @Nullable [] sizeOut);
  }

  static ByteBuffer buffer(Query query) {
    return ByteBuffer.wrap(bytes(query)).order(ByteOrder.nativeOrder());
  }

  /** Reads an integer of 32 or 64 bits. */
  static long number(Query query) {
    ByteBuffer value = buffer(query);
    return value.capacity() == Long.BYTES ? value.getLong() : value.getInt();
  }

  private static byte[] bytes(Query query) {
    long[] size = new long[1];
    check(query.read(0, null, size), "reading a property");
    byte[] value = new byte[Math.toIntExact(size[0])];
    check(query.read(value.length, Pointer.to(value), null), "reading a property");
    return value;
  }

  static String text(Query query) {
    return new String(bytes(query), UTF_8).trim();
  }
}
