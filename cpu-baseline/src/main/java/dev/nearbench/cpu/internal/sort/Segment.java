package dev.nearbench.cpu.internal.sort;

/**
 * Rows that have their final place as a whole, but not yet their order.
 *
 * @param side which of a sort's two buffers holds them; 0 is the caller's
 */
record Segment(int first, int end, int side) {
  int size() {
    return end - first;
  }
}
