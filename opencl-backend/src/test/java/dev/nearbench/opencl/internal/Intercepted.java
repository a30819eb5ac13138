package dev.nearbench.opencl.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.gpu.internal.GpuEngines;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.internal.backend.StandardBackend;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Real OpenCL objects whose calls pass through a test first. */
final class Intercepted {
  private Intercepted() {}

  /** Answers the call of a named method, and may leave that to the real object. */
  interface Handler {
    Object answer(String method, Callable<Object> real) throws Exception;
  }

  /** Opens the first device, which the test needs. */
  static Device device(Handler handler) {
    BackendStatus status = Backends.status("opencl");
    ConformanceTests.need("opencl", status.usable(), status.toString());
    return of(Device.class, new OpenClDevice(Discovery.run().devices().get(0)), handler);
  }

  /** Does as {@link Handler}, and sees the arguments too. */
  interface ArgumentsHandler {
    Object answer(String method, Object[] arguments, Callable<Object> real) throws Exception;
  }

  static Backend backend(Device device, BackendOptions options) {
    return new StandardBackend(
        "opencl", List.of(new GpuEngines(device, options, Optional.empty())));
  }

  static BackendUnderTest subject(Handler handler) {
    return new BackendUnderTest(options -> backend(device(handler), options));
  }

  static <T> T of(Class<T> type, T real, Handler handler) {
    return withArguments(type, real, (method, arguments, call) -> handler.answer(method, call));
  }

  static <T> T withArguments(Class<T> type, T real, ArgumentsHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return handler.answer(
                    method.getName(), arguments, () -> method.invoke(real, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
