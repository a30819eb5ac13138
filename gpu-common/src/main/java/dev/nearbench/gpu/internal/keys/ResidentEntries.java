package dev.nearbench.gpu.internal.keys;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;

/**
 * Keys on a device as a source.
 *
 * @param owned the buffers of the entries
 */
public record ResidentEntries(Gpu gpu, Buffers owned, DeviceEntries entries) implements KeySource {
  @Override
  public KeyType type() {
    return entries.type();
  }

  @Override
  public int size() {
    return entries.count();
  }

  @Override
  public boolean hasValues() {
    return entries.hasValues();
  }

  @Override
  public void read(HostKeys target) {
    gpu.withScratch(scratch -> share(scratch).download(gpu, target));
  }

  @Override
  public void release() {
    owned.close();
  }

  /** Returns the entries, which stay valid for the holder even if these are released meanwhile. */
  DeviceEntries share(Buffers holder) {
    holder.hold(entries.keys().share());
    holder.hold(entries.values().share());
    return entries;
  }
}
