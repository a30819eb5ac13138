package dev.nearbench.bench.internal.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.files.RunReader;
import dev.nearbench.reports.internal.model.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads study files, the user's and the bundled ones, and the bundled run. */
public final class Studies {
  /** The studies of published sources, which {@code reproduce all} runs. */
  public static final List<String> SOURCES =
      List.of(
          "brute-force",
          "kd-tree",
          "knn-join",
          "shifted-sort",
          "permutation",
          "density-peaks",
          "quicksort",
          "dynamic-structures");

  /** The studies that {@code reproduce} offers. */
  public static final List<String> BUNDLED =
      Stream.concat(
              SOURCES.stream(), Stream.of("ann", "standard", "hard-data", "scale", "scoreboard"))
          .toList();

  /** The measured run that comes with nearbench, for those who have no GPU to compare with. */
  private static final String REFERENCE_RUN = "reference";

  private static final int MAX_BYTES = 1 << 20;
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .withConfigOverride(
              List.class,
              type -> type.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL)))
          .withConfigOverride(
              Map.class,
              type -> type.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL)))
          .withConfigOverride(
              String.class,
              type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
          .build();

  private Studies() {}

  /** Returns the text of a bundled study, or of {@code default}. */
  public static String bundledText(String name) throws IOException {
    try (InputStream in = Studies.class.getResourceAsStream(name + ".yaml")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  public static Study bundled(String name) throws IOException {
    return parse(name, bundledText(name).getBytes(UTF_8));
  }

  /** Reads a user's study. Its data files are found from the folder that it is in. */
  public static Study read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IllegalArgumentException(file + " is a folder, not a study file");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IllegalArgumentException(
          file + " is over 1 MiB, too long for a study; name a file of points with --data");
    }
    try {
      Study study =
          parse(
              String.valueOf(file.getFileName()).replaceFirst("\\.ya?ml$", ""),
              Files.readAllBytes(file));
      if (!study.jmh().strip().matches("((-(wi|i|w|r|wbs|bs|gc)\\s+\\w+)(\\s+|$))*")) {
        // JMH's other options start programs and write files.
        throw new IllegalArgumentException(
            "'jmh' may set only -wi, -i, -w, -r, -wbs, -bs and -gc; give other options with --jmh");
      }
      UnaryOperator<String> besideStudy =
          name ->
              Files.isRegularFile(file.resolveSibling(name))
                  ? file.resolveSibling(name).toString()
                  : name;
      return study.withSweeps(
          study.sweeps().stream().map(sweep -> sweep.withFiles(besideStudy)).toList());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }

  /** Returns a study as a tree that reads back as the same study. */
  public static JsonNode tree(Study study) {
    return YAML.valueToTree(study);
  }

  private static Study parse(String name, byte[] yaml) throws IOException {
    try {
      if (!(YAML.readTree(yaml) instanceof ObjectNode given)) {
        throw new IllegalArgumentException(
            "it is not a study; 'nearbench reproduce brute-force --print' shows one");
      }
      ObjectNode defaults = YAML.valueToTree(Study.named(name));
      Study study = YAML.treeToValue(defaults.setAll(given), Study.class);
      if (study.sweeps().isEmpty()
          || study.sweeps().stream().anyMatch(sweep -> sweep.algorithm().isEmpty())) {
        throw new IllegalArgumentException("a study needs 'sweeps', each with an 'algorithm'");
      }
      return study.withClaims(
          study.claims().stream().map(claim -> ClaimValidator.withDefaults(claim, study)).toList());
    } catch (UnrecognizedPropertyException e) {
      throw Spelling.unknown(
          "key",
          e.getPropertyName(),
          e.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList());
    } catch (ValueInstantiationException e) {
      throw new IllegalArgumentException(requireNonNullElse(e.getCause(), e).getMessage(), e);
    } catch (MismatchedInputException e) {
      String key =
          e.getPath().stream()
              .map(
                  step ->
                      step.getFieldName() == null
                          ? Integer.toString(step.getIndex() + 1)
                          : step.getFieldName())
              .collect(joining(" > "));
      throw new IllegalArgumentException(
          "'" + key + "' has the wrong kind of value; write " + kindOf(e.getTargetType()), e);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          "it is not valid UTF-8 YAML: " + e.getOriginalMessage().strip(), e);
    }
  }

  private static String kindOf(@Nullable Class<?> type) {
    if (type == null || type == String.class) {
      return "one value, with no brackets";
    }
    return type.isPrimitive()
        ? "a whole number"
        : Collection.class.isAssignableFrom(type)
            ? "a value or a list of values"
            : "keys and their values";
  }

  /** Reads a run's folder. "reference" means the bundled run, unless such a folder exists. */
  public static Run loadRun(Path folder) throws IOException {
    if (!folder.toString().equals(REFERENCE_RUN) || Files.exists(folder)) {
      return new RunFolder(folder).load();
    }
    return new RunReader(
            folder,
            file ->
                Optional.ofNullable(Studies.class.getResourceAsStream(REFERENCE_RUN + "/" + file)))
        .load(REFERENCE_RUN);
  }
}
