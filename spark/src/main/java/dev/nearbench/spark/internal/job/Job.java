package dev.nearbench.spark.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearbench.BackendException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The root command, and the one place where a failure becomes a message and an exit status. */
@Command(
    name = "nearbench-spark.jar",
    description = "Searches and clusters tables of points on Spark. Start it with spark-submit.",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = "  spark-submit nearbench-spark.jar knn points.csv -k 10 --out neighbours.csv",
    subcommands = {KnnCommand.class, ClusterCommand.class, ScalingCommand.class})
public final class Job {
  static final int FAILURE = 1;
  private static final int BAD_INPUT = 2;

  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Job() {}

  /** Runs a command. It exits only on a failure, since YARN takes any exit for one. */
  public static void main(String[] arguments) {
    int status = run(new PrintWriter(System.err, true, UTF_8), arguments);
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Runs a command and returns its exit status. */
  public static int run(PrintWriter err, String... arguments) {
    return new CommandLine(new Job())
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(
            (e, given) -> complain(err, e.getMessage() + "; see --help", BAD_INPUT))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(e, err))
        .execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
  }

  private static int failed(Exception e, PrintWriter err) throws Exception {
    if (e instanceof IllegalArgumentException || e instanceof AnalysisException) {
      return complain(err, e.getMessage(), BAD_INPUT);
    }
    List<Throwable> causes =
        Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause).toList();
    Throwable root = causes.get(causes.size() - 1);
    for (Throwable cause : causes) {
      if (cause instanceof SparkThrowable known
          && String.valueOf(known.getCondition()).startsWith("FAILED_READ_FILE")) {
        return complain(err, firstLine(cause) + " " + firstLine(root), BAD_INPUT);
      }
    }
    if (root instanceof BackendException || e instanceof IOException) {
      return complain(err, root.getMessage(), FAILURE);
    }
    throw e;
  }

  private static String firstLine(Throwable cause) {
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
  }

  private static int complain(PrintWriter err, @Nullable String message, int status) {
    err.println("nearbench: " + message);
    return status;
  }
}
