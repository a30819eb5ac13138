package dev.nearbench.cpu.internal.keys;

import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;

/** Resident keys on a Java backend: arrays that no user holds. */
public final class CpuKeys implements ResidentKeys {
  private final Workers owner;
  private final Lifetime lifetime;
  private final HostKeys arrays;

  /** Takes over the arrays. */
  public CpuKeys(Workers owner, Lifetime backend, HostKeys arrays) {
    this.owner = owner;
    this.lifetime = backend.child("resident data");
    this.arrays = arrays;
  }

  /** Returns the arrays behind keys, to the backend that {@code workers} belong to. */
  public static HostKeys arraysOf(Workers workers, KeyArray keys) {
    return keys instanceof CpuKeys resident && resident.owner == workers
        ? resident.lifetime.use(() -> resident.arrays)
        : HostKeys.from(keys);
  }

  @Override
  public KeyType type() {
    return arrays.type();
  }

  @Override
  public int size() {
    return arrays.size();
  }

  @Override
  public boolean hasValues() {
    return arrays.hasValues();
  }

  @Override
  public void copyTo(KeyArray target) {
    lifetime.run(() -> arrays.copyTo(0, HostKeys.targetFor(this, target), 0, size()));
  }

  @Override
  public void close() {
    lifetime.close(() -> {});
  }
}
