package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.data.StandardSet;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.write.PointWriter;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.reports.internal.model.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "data",
    description =
        "Lists and fetches standard data sets, and writes generated ones for other tools.",
    subcommands = {DataCommand.ListSets.class, DataCommand.Get.class, DataCommand.Write.class},
    footer = {
      "  nearbench data list",
      "  nearbench data get fashion-mnist-784-euclidean",
      "  nearbench data write manifold --n 1e6 --dim 128 --out base.fbin"
    })
final class DataCommand {
  private DataCommand() {}

  @Command(
      name = "list",
      description = "Shows the standard sets, and which have been fetched.",
      footer = "  nearbench data list")
  static final class ListSets extends Subcommand {
    @Override
    public Integer call() {
      String format = "%-30s%10s%6s  %-16s%s";
      out().println(format.formatted("name", "points", "dim", "publisher", "file"));
      for (StandardSet set : StandardSet.ALL) {
        out()
            .println(
                format.formatted(
                    set.name(),
                    Formats.number(set.rows()),
                    set.dim(),
                    set.publisher(),
                    Files.exists(set.file()) ? set.file() : "not fetched"));
      }
      return 0;
    }
  }

  @Command(
      name = "get",
      description = {
        "Downloads a standard set, or goes on with an earlier download, and prints its path.",
        "No other command uses the network."
      },
      footer = "  nearbench data get sift-128-euclidean")
  static final class Get extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "See 'nearbench data list'.")
    private String name = "";

    @Option(
        names = "--from",
        paramLabel = "URL",
        description = "A mirror: the folder that holds NAME.hdf5.")
    private @Nullable String mirror;

    @Override
    public Integer call() throws IOException {
      StandardSet set =
          StandardSet.named(name)
              .orElseThrow(
                  () ->
                      Spelling.unknown(
                          "data set",
                          name,
                          StandardSet.ALL.stream().map(StandardSet::name).toList()));
      if (!Files.exists(set.file())) {
        set.fetch(mirror == null ? set.publisher().address() : mirror, err()::println);
      }
      out().println(set.file());
      return 0;
    }
  }

  @Command(
      name = "write",
      description = "Writes the points that 'bench' generates, as .npy, .fvecs, .fbin or .csv.",
      footer =
          "  nearbench data write manifold --n 1e6 --dim 128 --out base.fbin --out-queries queries.fbin")
  static final class Write extends Subcommand {
    private static final int MAX_DIM = 1 << 16;

    @Parameters(
        paramLabel = "GENERATOR",
        description =
            "uniform, clusters, surface, duplicates, away, manifold, tight, stepped, heavy or galaxy.")
    private String name = "";

    @Option(names = "--n", required = true, paramLabel = "N", description = "Points.")
    private String n = "";

    @Option(names = "--dim", required = true, paramLabel = "D", description = "Dimensions.")
    private String dim = "";

    @Option(
        names = "--out",
        required = true,
        paramLabel = "FILE",
        description = "The file of the points.")
    private Path file = Path.of("");

    @Option(names = "--out-queries", paramLabel = "FILE", description = "Writes the queries too.")
    private @Nullable Path queriesFile;

    @Option(names = "--queries", paramLabel = "N", description = "Their number. Default: 1000.")
    private @Nullable String queries;

    @Option(names = "--seed", paramLabel = "S", description = "Default: 1, as in a study.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException {
      Generator generator =
          Generator.named(name)
              .orElseThrow(
                  () ->
                      Spelling.unknown(
                          "generator",
                          name,
                          Stream.of(Generator.values()).map(Generator::toString).toList()));
      int width = Quantities.count("--dim", dim);
      if (width > MAX_DIM) {
        throw new IllegalArgumentException("--dim is " + width + "; use at most " + MAX_DIM);
      }
      if (queries != null && queriesFile == null) {
        throw new IllegalArgumentException("--queries needs a file; give --out-queries");
      }
      Map<Path, RowSource> files = new LinkedHashMap<>();
      add(files, "--out", file, generator.rows(Quantities.count("--n", n), width, seed, 0));
      if (queriesFile != null) {
        add(
            files,
            "--out-queries",
            queriesFile,
            generator.rows(
                queries == null ? 1000 : Quantities.count("--queries", queries), width, seed, 1));
      }
      PointWriter.write(files);
      return 0;
    }

    private static void add(Map<Path, RowSource> files, String flag, Path file, RowSource rows)
        throws IOException {
      ResultFile.check(flag, file, List.copyOf(files.keySet()));
      PointWriter.checkFormat(flag, file);
      files.put(file, rows);
    }
  }
}
