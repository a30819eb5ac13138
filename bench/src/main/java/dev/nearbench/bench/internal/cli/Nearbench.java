package dev.nearbench.bench.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearbench.BackendException;
import dev.nearbench.reports.internal.model.Provenance;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The root command, and the one place where a failure becomes a message and an exit status. */
@Command(
    name = "nearbench",
    description =
        "Benchmarks spatial search on GPUs against tuned CPU baselines, and checks every answer.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearbench devices",
      "  nearbench bench",
      "  nearbench knn points.csv queries.csv -k 10"
    },
    versionProvider = Nearbench.Version.class)
public final class Nearbench {
  static final int FAILURE = 1;
  static final int BAD_INPUT = 2;

  private static final List<Class<?>> COMMANDS =
      List.of(
          DevicesCommand.class,
          AlgorithmsCommand.class,
          VerifyCommand.class,
          BenchCommand.class,
          ReproduceCommand.class,
          ReportCommand.class,
          CompareCommand.class,
          DataCommand.class,
          KnnCommand.class,
          RadiusCommand.class,
          ClusterCommand.class,
          KMeansCommand.class);

  private Nearbench() {}

  /** Runs a command and exits with its status. */
  public static void main(String[] arguments) {
    // JMH's files would follow the locale.
    Locale.setDefault(Locale.ROOT);
    PrintWriter out =
        new PrintWriter(
            new BufferedWriter(new OutputStreamWriter(new StandardOutput(), UTF_8)), true);
    CudaWarmUp warmUp = new CudaWarmUp(List.of(arguments));
    int status;
    try (warmUp) {
      status = run(out, new PrintWriter(System.err, true, UTF_8), arguments);
    }
    System.exit(status);
  }

  /** Runs a command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine commands =
        parser(arguments)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setAllowOptionsAsOptionParameters(true)
            .setParameterExceptionHandler((e, given) -> misused(e, err))
            .setExecutionExceptionHandler((e, command, parsed) -> failed(e, err));
    try {
      int status = commands.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
      return out.checkError()
          ? complain(err, "cannot write to standard output; is its disk full?", FAILURE)
          : status;
    } catch (OutOfMemoryError e) {
      return complain(err, "the Java heap is full; raise it, as in JAVA_OPTS=-Xmx32g", FAILURE);
    }
  }

  /** Describing every command takes a tenth of a second, so one that is named stands alone. */
  private static CommandLine parser(String... arguments) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type ->
                    arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
            .toList();
    CommandLine root = new CommandLine(new Nearbench());
    (named.isEmpty() ? COMMANDS : named).forEach(root::addSubcommand);
    return root;
  }

  private static int misused(ParameterException e, PrintWriter err) {
    String hint =
        e instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()
            ? " (did you mean '" + unmatched.getSuggestions().get(0) + "'?)"
            : "";
    return complain(
        err,
        e.getMessage()
            + hint
            + "; see '"
            + e.getCommandLine().getCommandSpec().qualifiedName()
            + " --help'",
        BAD_INPUT);
  }

  private static int failed(Exception thrown, PrintWriter err) throws Exception {
    Exception e =
        thrown instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : thrown;
    if (e instanceof IllegalArgumentException) {
      return complain(err, e.getMessage(), BAD_INPUT);
    } else if (e instanceof NoSuchFileException missing) {
      return complain(err, missing.getFile() + " does not exist", BAD_INPUT);
    } else if (e instanceof AccessDeniedException denied) {
      return complain(err, denied.getFile() + ": permission denied", BAD_INPUT);
    } else if (e instanceof FileAlreadyExistsException file) {
      return complain(err, file.getFile() + " is a file, not a folder", BAD_INPUT);
    } else if (e instanceof IOException
        || e instanceof BackendException
        || e instanceof UnsupportedOperationException
        || e instanceof CancellationException) {
      return complain(err, e.getMessage(), FAILURE);
    }
    throw e;
  }

  private static int complain(PrintWriter err, @Nullable String message, int status) {
    err.println("nearbench: " + message);
    return status;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      return new String[] {
        "nearbench " + Provenance.version() + " (commit " + Provenance.commit() + ")"
      };
    }
  }

  /** Standard output, which exits silently when its pipe closes, as under {@code head}. */
  private static final class StandardOutput extends FileOutputStream {
    /** What a shell reports for a program that SIGPIPE ended. */
    private static final int BROKEN_PIPE = 141;

    StandardOutput() {
      super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        super.write(bytes, offset, length);
      } catch (IOException e) {
        if ("Broken pipe".equals(e.getMessage())) {
          System.exit(BROKEN_PIPE);
        }
        throw e;
      }
    }
  }
}
