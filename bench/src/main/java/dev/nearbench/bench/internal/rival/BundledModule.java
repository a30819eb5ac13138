package dev.nearbench.bench.internal.rival;

import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of the Python modules beside this class. It is run once to learn whether its library is
 * installed.
 */
final class BundledModule {
  private final Program program;
  private final String needs;
  private @Nullable List<Program.Described> methods;

  /** {@code needs} names the library, for messages. */
  BundledModule(String module, String needs) {
    program = Program.python(module, module);
    this.needs = needs;
  }

  Program program() {
    return program;
  }

  String needs() {
    return "needs Python with " + needs;
  }

  Optional<String> unsupportedReason() {
    return methods().isEmpty()
        ? Optional.of(
            needs
                + " or NumPy is not installed for "
                + Program.PYTHON
                + "; install it, or name another Python in NEARBENCH_PYTHON")
        : Optional.empty();
  }

  Optional<Program.Described> described(String name) {
    return methods().stream().filter(each -> each.method().name().equals(name)).findFirst();
  }

  /** Returns one of its kNN methods as the code of a rival. */
  KnnRival.Source source(MethodDescription method) {
    return new KnnRival.Source() {
      @Override
      public Optional<String> unsupportedReason(Problem problem) {
        return BundledModule.this.unsupportedReason();
      }

      @Override
      public Optional<RunInfo.Library> library() {
        return described(method.name()).flatMap(Program.Described::library);
      }

      @Override
      public KnnMethod method(Cell cell, Map<String, String> buildParams) {
        boolean onDevice = !BackendName.isJava(cell.method().backend());
        return new ProgramMethod(program, cell, buildParams, onDevice, method.effort().isEmpty());
      }
    };
  }

  private synchronized List<Program.Described> methods() {
    if (methods == null) {
      try {
        methods = program.describe();
      } catch (IllegalArgumentException notInstalled) {
        methods = List.of();
      }
    }
    return methods;
  }
}
