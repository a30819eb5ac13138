package dev.nearbench.gpu.internal.keys;

import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import java.util.function.Function;

/** Keys that are resident for a user. */
public final class GpuKeys implements ResidentKeys {
  private final Gpu gpu;
  private final Lifetime backend;
  private final Lifetime lifetime;
  private final Buffers owner;
  private final DeviceEntries entries;

  private GpuKeys(Gpu gpu, Lifetime backend, Buffers owner, DeviceEntries entries) {
    this.gpu = gpu;
    this.backend = backend;
    this.lifetime = backend.child("resident data");
    this.owner = owner;
    this.entries = entries;
  }

  /** Runs a call that makes entries in the buffers it is given, and keeps them. */
  public static GpuKeys of(Gpu gpu, Lifetime backend, Function<Buffers, DeviceEntries> call) {
    return backend.use(
        () -> gpu.keeping(owner -> new GpuKeys(gpu, backend, owner, call.apply(owner))));
  }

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
  public void copyTo(KeyArray target) {
    HostKeys host = HostKeys.targetFor(this, target);
    backend.run(() -> gpu.withScratch(scratch -> share(scratch).download(gpu, host)));
  }

  @Override
  public void close() {
    lifetime.close(owner::close);
  }

  public boolean isOn(Gpu other) {
    return gpu == other;
  }

  /** Returns the entries, which stay valid for the holder even if these are closed meanwhile. */
  DeviceEntries share(Buffers holder) {
    return lifetime.use(
        () -> {
          holder.hold(entries.keys().share());
          holder.hold(entries.values().share());
          return entries;
        });
  }
}
