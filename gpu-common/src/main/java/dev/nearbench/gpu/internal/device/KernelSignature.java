package dev.nearbench.gpu.internal.device;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kernel's parameters, read from its source. Neither driver checks a launch against them: CUDA
 * gives a missing argument the bytes of an earlier launch, and both take an int for a float.
 */
public record KernelSignature(String kernel, List<Parameter> parameters) {
  private static final Pattern DECLARATION =
      Pattern.compile("(?m)^\\w*KERNEL (?:\\w+ )?(\\w+)\\(([^)]*)\\)");

  /** A parameter as it is declared, and the class of the arguments that it takes. */
  public record Parameter(String declaration, Class<?> type) {}

  /** Returns the signature of each kernel of a program, by name. */
  public static Map<String, KernelSignature> allOf(Program program) {
    String source = program.ownSource().replace("\\\n", " ");
    return DECLARATION
        .matcher(source)
        .results()
        .map(found -> new KernelSignature(found.group(1), parse(found.group(2), source).toList()))
        .collect(Collectors.toMap(KernelSignature::kernel, signature -> signature));
  }

  /** Throws unless there is one argument of the right class for each parameter. */
  public void check(List<Object> arguments) {
    if (arguments.size() != parameters.size()) {
      throw new IllegalStateException(
          "the kernel %s takes %s arguments, but was given %s"
              .formatted(kernel, parameters.size(), arguments.size()));
    }
    for (int i = 0; i < arguments.size(); i++) {
      Parameter parameter = parameters.get(i);
      if (!parameter.type().isInstance(arguments.get(i))) {
        throw new IllegalStateException(
            "the kernel %s takes '%s', but was given %s"
                .formatted(
                    kernel, parameter.declaration(), arguments.get(i).getClass().getSimpleName()));
      }
    }
  }

  /** A single word in a list of parameters is a macro for several more. */
  private static Stream<Parameter> parse(String list, String source) {
    return Stream.of(list.split(","))
        .map(String::strip)
        .flatMap(
            declaration ->
                declaration.matches("\\w+")
                    ? parse(definition(declaration, source), source)
                    : Stream.of(new Parameter(declaration, typeOf(declaration))));
  }

  private static String definition(String macro, String source) {
    return Pattern.compile("#define " + macro + " (.*)")
        .matcher(source)
        .results()
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("the macro " + macro + " is not defined"))
        .group(1);
  }

  private static Class<?> typeOf(String declaration) {
    if (declaration.contains("*")) {
      return Device.Memory.class;
    }
    return switch (declaration.split("\\s", 2)[0]) {
      case "u32" -> Integer.class;
      case "u64" -> Long.class;
      case "float" -> Float.class;
      case "double" -> Double.class;
      default -> throw new IllegalStateException("no launch can pass '" + declaration + "'");
    };
  }
}
