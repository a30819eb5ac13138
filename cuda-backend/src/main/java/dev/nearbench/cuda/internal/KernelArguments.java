package dev.nearbench.cuda.internal;

import com.sun.jna.Native;
import dev.nearbench.gpu.internal.device.Device;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import jcuda.Pointer;

/**
 * A launch's arguments in native memory, with the table of addresses that the driver reads. JCuda
 * would build such a table afresh for each launch, which nearly doubles the time of a small search.
 */
final class KernelArguments {
  private static final int MAX_ARGUMENTS = 64;
  private static final int TABLE_BYTES = MAX_ARGUMENTS * Long.BYTES;

  private final ByteBuffer bytes =
      ByteBuffer.allocateDirect(2 * TABLE_BYTES).order(ByteOrder.nativeOrder());
  private final Pointer table = Pointer.to(bytes);

  KernelArguments() {
    long start = com.sun.jna.Pointer.nativeValue(Native.getDirectBufferPointer(bytes));
    for (int at = 0; at < TABLE_BYTES; at += Long.BYTES) {
      bytes.putLong(at, start + TABLE_BYTES + at);
    }
  }

  /** Returns the table, which holds these arguments until the next call. */
  Pointer of(List<Object> arguments) {
    int at = TABLE_BYTES;
    for (Object argument : arguments) {
      if (argument instanceof CudaDevice.Allocation memory) {
        bytes.putLong(at, new Address(memory.pointer()).value());
      } else {
        Device.Kernels.putNumber(bytes, at, argument);
      }
      at += Long.BYTES;
    }
    return table;
  }

  /** JCuda shows an address only to subclasses. */
  private static final class Address extends Pointer {
    Address(Pointer pointer) {
      super(pointer);
    }

    long value() {
      return getNativePointer() + getByteOffset();
    }
  }
}
