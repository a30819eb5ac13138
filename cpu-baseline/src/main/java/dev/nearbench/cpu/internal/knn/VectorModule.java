package dev.nearbench.cpu.internal.knn;

/** Finds the Vector API, whose module Java leaves out unless it is asked for. */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";
  private static final String LOADER_PACKAGE = "jdk.internal.module";

  private VectorModule() {}

  /**
   * Returns whether the module is loaded. With {@code --add-modules}, Java warns of it at every
   * start. So the launcher opens the JDK's own loader of modules to this class instead.
   */
  static boolean load() {
    if (ModuleLayer.boot().findModule(NAME).isPresent()) {
      return true;
    }
    if (!Object.class.getModule().isExported(LOADER_PACKAGE, VectorModule.class.getModule())) {
      return false;
    }
    try {
      Class.forName(LOADER_PACKAGE + ".Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
      return true;
    } catch (ReflectiveOperationException missing) {
      return false;
    }
  }
}
