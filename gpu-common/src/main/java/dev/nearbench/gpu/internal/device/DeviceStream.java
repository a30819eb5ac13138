package dev.nearbench.gpu.internal.device;

/** A queue whose commands run in order. */
public interface DeviceStream {
  /**
   * Queues a copy of one or more whole 32-bit words from the start of pinned memory, which is in
   * use until {@link Device.Pinned#await}.
   */
  void write(Device.Pinned from, Device.Memory to, long offset, int bytes);

  /** Copies to the start of pinned memory, and waits for that copy. */
  void read(Device.Memory from, long offset, Device.Pinned to, int bytes);

  /** Queues the setting of the first 32-bit words to a value. */
  void fill(Device.Memory memory, long words, int value);

  /** Returns whether queued work may be unfinished. */
  boolean busy();

  /** Waits for everything queued. */
  void finish();
}
