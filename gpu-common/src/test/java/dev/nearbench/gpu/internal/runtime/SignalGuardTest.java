package dev.nearbench.gpu.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class SignalGuardTest {
  /** The JVM handles this one only to ignore it, so the test can take it without harm. */
  private static final int SIGXFSZ = 25;

  private static final Pointer IGNORE = new Pointer(1);

  @Test
  void aHandlerThatACallReplacesIsPutBackEvenIfTheCallFails() {
    Pointer[] original = new Pointer[1];
    assertThatThrownBy(
            () ->
                SignalGuard.around(
                    () -> {
                      original[0] = swapHandler(IGNORE);
                      // A second call must not take the replaced handler for the JVM's.
                      SignalGuard.around(() -> swapHandler(IGNORE));
                      throw new IllegalStateException("no device");
                    }))
        .hasMessage("no device");
    assertThat(SignalGuard.around(() -> swapHandler(IGNORE)))
        .isEqualTo(original[0])
        .isNotEqualTo(IGNORE);
  }

  private static Pointer swapHandler(Pointer handler) {
    return NativeLibrary.getProcess()
        .getFunction("signal")
        .invokePointer(new Object[] {SIGXFSZ, handler});
  }
}
