package dev.nearbench.bench.internal.meter;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.Optional;

/** The sensors of one card, through NVIDIA's management library. It only reads. */
final class Nvml {
  private static final int SM_CLOCK = 1;

  /** The power cap, the hardware's slowdown, both thermal limits, and the power brake. */
  private static final long THROTTLES = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;

  private final NativeLibrary library;
  private final Pointer card;

  /** The energy counter steps about every 100 ms. A value that the card lacks is 0. */
  record Reading(long nanos, long millijoules, long megahertz, boolean throttled) {}

  private Nvml(NativeLibrary library, Pointer card) {
    this.library = library;
    this.card = card;
  }

  /** Returns the card at an address, where the library is installed and knows it. */
  static Optional<Nvml> open(String pciAddress) {
    try {
      NativeLibrary library =
          NativeLibrary.getInstance(Platform.isWindows() ? "nvml" : "libnvidia-ml.so.1");
      PointerByReference card = new PointerByReference();
      return succeeds(library.getFunction("nvmlInit_v2"))
              && succeeds(library.getFunction("nvmlDeviceGetHandleByPciBusId_v2"), pciAddress, card)
          ? Optional.of(new Nvml(library, card.getValue()))
          : Optional.empty();
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty();
    }
  }

  Reading read() {
    LongByReference millijoules = new LongByReference();
    LongByReference megahertz = new LongByReference();
    LongByReference reasons = new LongByReference();
    // A sensor that the card lacks leaves its 0.
    succeeds(library.getFunction("nvmlDeviceGetTotalEnergyConsumption"), card, millijoules);
    long nanos = System.nanoTime();
    succeeds(library.getFunction("nvmlDeviceGetClockInfo"), card, SM_CLOCK, megahertz);
    succeeds(library.getFunction("nvmlDeviceGetCurrentClocksThrottleReasons"), card, reasons);
    return new Reading(
        nanos, millijoules.getValue(), megahertz.getValue(), (reasons.getValue() & THROTTLES) != 0);
  }

  private static boolean succeeds(Function function, Object... arguments) {
    return function.invokeInt(arguments) == 0;
  }
}
