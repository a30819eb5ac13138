package dev.nearbench.gpu.internal.keys;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;

/**
 * Keys, and perhaps values, in buffers that something else owns.
 *
 * @param values the keys' own buffer if there are none, since a kernel takes no null
 */
public record DeviceEntries(
    KeyType type, int count, boolean hasValues, Buffer keys, Buffer values) {
  /**
   * Key buffers are padded to a multiple of this many keys, so that a search may read a whole leaf.
   */
  public static final int LEAF = 16;

  /** Returns entries of undefined content. */
  public static DeviceEntries allocate(Buffers owner, KeyType type, int count, boolean hasValues) {
    Buffer keys = owner.bytes((long) ceilDiv(count, LEAF) * LEAF * type.bytes());
    return new DeviceEntries(
        type, count, hasValues, keys, hasValues ? owner.bytes((long) count * Integer.BYTES) : keys);
  }

  /** Shares keys that are resident on this device, and uploads keys in Java arrays. */
  public static DeviceEntries of(Gpu gpu, Buffers owner, KeySource keys) {
    if (keys instanceof ResidentEntries resident) {
      return resident.share(owner);
    }
    HostKeys host = HostKeys.from(keys);
    DeviceEntries entries = allocate(owner, host.type(), host.size(), host.hasValues());
    if (host.values() == null) {
      gpu.upload(host.keys(), 0, host.size(), entries.keys);
    } else {
      gpu.upload(host.keys(), host.values(), host.size(), entries.keys, entries.values);
    }
    return entries;
  }

  /** Returns entries of the same kind and another number, of undefined content. */
  public DeviceEntries resized(Buffers owner, int otherCount) {
    return allocate(owner, type, otherCount, hasValues);
  }

  /** Returns {@link #hasValues} as kernels take it. */
  public int hasValuesFlag() {
    return hasValues ? 1 : 0;
  }

  /** Returns the 32-bit words of a key. */
  public long keyWords() {
    return type.bytes() / Integer.BYTES;
  }

  /** Gives the buffers back before their owner does. */
  public void release() {
    keys.close();
    values.close();
  }

  public void download(Gpu gpu, HostKeys target) {
    gpu.download(keys, target.keys(), 0, count);
    if (target.values() != null) {
      gpu.download(values, target.values(), 0, count);
    }
  }
}
