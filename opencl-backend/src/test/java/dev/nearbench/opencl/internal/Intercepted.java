package dev.nearbench.opencl.internal;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.internal.conformance.ConformanceTests;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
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
    return of(Device.class, new OpenClDevice(FoundDevice.all().get(0)), handler);
  }

  static <T> T of(Class<T> type, T real, Handler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return handler.answer(method.getName(), () -> method.invoke(real, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
