package dev.nearbench.internal.keys;

import dev.nearbench.KeyArray;
import dev.nearbench.KeyType;
import dev.nearbench.ResidentKeys;
import dev.nearbench.internal.Lifetime;

/** Keys that a user has made resident: in one backend's memory, which only it may use. */
public final class BackendKeys implements ResidentKeys {
  private final Lifetime owner;
  private final Lifetime lifetime;
  private final KeySource keys;

  /** Takes over keys that the backend with this lifetime has stored. */
  public BackendKeys(Lifetime backend, KeySource keys) {
    owner = backend;
    lifetime = backend.child("resident data");
    this.keys = keys;
  }

  /** Returns the source of a user's keys, for a call to the backend that has this lifetime. */
  public static KeySource sourceOn(Lifetime backend, KeyArray keys) {
    return keys instanceof BackendKeys resident && resident.owner == backend
        ? resident.lifetime.use(() -> resident.keys)
        : HostKeys.from(keys);
  }

  @Override
  public KeyType type() {
    return keys.type();
  }

  @Override
  public int size() {
    return keys.size();
  }

  @Override
  public boolean hasValues() {
    return keys.hasValues();
  }

  @Override
  public void copyTo(KeyArray target) {
    HostKeys arrays = HostKeys.targetFor(this, target);
    lifetime.run(() -> keys.read(arrays));
  }

  @Override
  public void close() {
    lifetime.close(keys::release);
  }
}
