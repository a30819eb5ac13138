package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;

/**
 * A decision graph's buffers. They are by id, but for {@code order}, which is by rank of density.
 */
record Graph(Buffer rho, Buffer delta, Buffer neighbours, Buffer order) {
  static Graph allocate(Buffers owner, int size) {
    long bytes = (long) size * Integer.BYTES;
    return new Graph(
        owner.bytes(bytes), owner.bytes(bytes), owner.bytes(bytes), owner.bytes(bytes));
  }
}
