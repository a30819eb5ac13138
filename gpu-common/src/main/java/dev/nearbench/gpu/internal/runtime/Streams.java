package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.DeviceStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** A device's streams. Work goes to the first, except inside the calls here. */
final class Streams {
  private final Supplier<DeviceStream> opener;
  private final List<DeviceStream> all = new ArrayList<>();
  private DeviceStream current;

  Streams(Supplier<DeviceStream> opener) {
    this.opener = opener;
    current = opener.get();
    all.add(current);
  }

  DeviceStream current() {
    return current;
  }

  /** See {@link Gpu#alternate}. */
  void alternate(int count, int turns, IntConsumer turn) {
    open(count);
    current.finish();
    try {
      for (int i = 0; i < turns; i++) {
        current = all.get(i % count);
        turn.accept(i);
      }
    } finally {
      current = all.get(0);
      all.forEach(DeviceStream::finish);
    }
  }

  /** Runs the download of a finished buffer on a second stream, beside the queued kernels. */
  void overlapped(Runnable download) {
    open(2);
    current = all.get(1);
    try {
      download.run();
    } finally {
      current = all.get(0);
    }
  }

  private void open(int count) {
    while (all.size() < count) {
      all.add(opener.get());
    }
  }
}
