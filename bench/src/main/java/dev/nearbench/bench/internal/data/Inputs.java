package dev.nearbench.bench.internal.data;

import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.reports.internal.model.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The points that a run's problems stand for: generated from its seed, or drawn from a file. */
public final class Inputs {
  /** The parameter of a problem that chooses a file's columns. */
  public static final String COLUMNS = "columns";

  /** The parameters that name a file of queries, and one of their true neighbours. */
  public static final String QUERY_FILE = "query-file";

  public static final String TRUTH = "truth";

  private static final int MAX_DEFAULT_QUERIES = 1000;

  private final long seed;
  private final Consumer<String> notes;
  private final Map<List<String>, Dataset> files = new HashMap<>();
  private final Set<List<String>> used = new HashSet<>();
  private String helperBackend = "cpu-parallel";

  public Inputs(long seed) {
    this(seed, note -> {});
  }

  /** {@code notes} receives messages on how each file was read. */
  public Inputs(long seed, Consumer<String> notes) {
    this.seed = seed;
    this.notes = notes;
  }

  /** Returns the run's seed. */
  public long seed() {
    return seed;
  }

  /** Fills in a problem's dimension, and any size left at 0, from its file. */
  public Problem fitted(Problem asked) {
    Points file = file(asked);
    Optional<Points> own = dataset(asked).queries();
    int queries =
        asked.queries() > 0 ? asked.queries() : defaultQueries(asked, MAX_DEFAULT_QUERIES);
    int kept = own.isPresent() ? 0 : queries;
    int n = asked.n() > 0 ? asked.n() : Math.max(1, file.size() - kept);
    if ((long) n + kept > file.size() || queries > own.orElse(file).size()) {
      throw new IllegalArgumentException(
          asked.data()
              + " has "
              + file.size()
              + " rows"
              + own.map(some -> " and " + some.size() + " queries").orElse("")
              + ", too few for n = "
              + n
              + " and "
              + queries
              + " other rows as queries");
    }
    if (asked.dim() > 0 && asked.dim() != file.dim()) {
      throw new IllegalArgumentException(
          asked.data()
              + " has dimension "
              + file.dim()
              + ", not "
              + asked.dim()
              + "; choose fewer with --columns");
    }
    return new Problem(
        asked.kind(),
        asked.data(),
        n,
        queries,
        file.dim(),
        asked.k(),
        dataset(asked).metric().toString(),
        asked.params());
  }

  /** Returns the number of a file's own queries, or else a tenth of its rows, up to a limit. */
  public int defaultQueries(Problem asked, int maxHeldOut) {
    int rows = file(asked).size();
    int unused = asked.n() > 0 ? Math.max(MAX_DEFAULT_QUERIES, rows - asked.n()) : rows;
    return dataset(asked)
        .queries()
        .map(Points::size)
        .orElse(clamp(rows / 10, 1, Math.min(unused, maxHeldOut)));
  }

  /** Returns a problem's data: from a file, all rows, or the first after a seeded shuffle. */
  public Points data(Problem problem) {
    return Generator.named(problem.data())
        .map(generator -> generator.points(problem.n(), problem.dim(), seed, 0))
        .orElseGet(
            () ->
                problem.n() == file(problem).size()
                    ? file(problem)
                    : shuffledRows(file(problem), 0, problem.n()));
  }

  /** Returns a problem's queries: a file's own, or its last rows after the same shuffle. */
  public Points queries(Problem problem) {
    return Generator.named(problem.data())
        .map(generator -> generator.points(problem.queries(), problem.dim(), seed, 1))
        .or(
            () ->
                dataset(problem)
                    .queries()
                    .map(own -> rows(SourcePoints.of(own).sharedRows(), 0, problem.queries())))
        .orElseGet(
            () ->
                shuffledRows(
                    file(problem), file(problem).size() - problem.queries(), problem.queries()));
  }

  /** Returns up to {@code wanted} more queries of the same source, which are not in the data. */
  public Points spareQueries(Problem problem, int wanted) {
    int used = problem.queries();
    Optional<RowSource> source =
        Generator.named(problem.data())
            .map(generator -> generator.rows((long) used + wanted, problem.dim(), seed, 1))
            .or(() -> dataset(problem).queries().map(own -> SourcePoints.of(own).sharedRows()));
    return source
        .map(all -> rows(all, used, (int) Math.min(wanted, all.size() - used)))
        .orElseGet(
            () ->
                shuffledRows(
                    file(problem),
                    problem.n(),
                    Math.min(wanted, file(problem).size() - problem.n() - used)));
  }

  /** Returns all the rows of a problem's file, in their own order. */
  public Points file(Problem problem) {
    return dataset(problem).data().points();
  }

  /** Returns the ground truth that came with a problem's file, if it applies to the problem. */
  public Optional<Dataset.Truth> truth(Problem problem) {
    return Generator.named(problem.data()).isPresent() || problem.n() < file(problem).size()
        ? Optional.empty()
        : dataset(problem).truth().filter(truth -> problem.k() <= truth.depth());
  }

  /** Returns true the first time that it is asked about a problem's files. */
  public boolean isFirstUseOfFiles(Problem problem) {
    return used.add(key(problem, problem.metric()));
  }

  /** Returns the backend for work that is not measured. */
  public String helperBackend() {
    return helperBackend;
  }

  public void setHelperBackend(String name) {
    helperBackend = name;
  }

  /** Returns the files that a problem reads, by the names that it has for them. */
  public static Map<String, Path> filesOf(Problem problem) {
    Map<String, Path> named = new TreeMap<>();
    if (Generator.named(problem.data()).isEmpty()
        && Files.isRegularFile(StandardSet.fileOf(problem.data()))) {
      named.put(problem.data(), StandardSet.fileOf(problem.data()));
    }
    Stream.of(QUERY_FILE, TRUTH)
        .flatMap(name -> path(problem, name).stream())
        .forEach(file -> named.put(file.toString(), file));
    return named;
  }

  /** The metric decides whether an origin is subtracted. Left empty, it is the file's own. */
  private Dataset dataset(Problem problem) {
    Dataset loaded = files.computeIfAbsent(key(problem, problem.metric()), key -> load(problem));
    files.putIfAbsent(key(problem, loaded.metric().toString()), loaded);
    return loaded;
  }

  private Dataset load(Problem problem) {
    Path data = StandardSet.fileOf(problem.data());
    // Every fork reads the files again, so none can be a pipe.
    PointFile.checkExists(data);
    filesOf(problem).values().forEach(PointFile::checkExists);
    Dataset read =
        Dataset.load(
            data,
            path(problem, QUERY_FILE),
            new Columns(problem.params().getOrDefault(COLUMNS, "")),
            Optional.of(problem.metric()).filter(name -> !name.isEmpty()).map(Metric::parse),
            notes);
    return Float32Files.of(path(problem, TRUTH).map(read::withTruth).orElse(read));
  }

  private static List<String> key(Problem problem, String metric) {
    return Stream.concat(
            Stream.of(problem.data(), metric),
            Stream.of(COLUMNS, QUERY_FILE, TRUTH)
                .map(name -> problem.params().getOrDefault(name, "")))
        .toList();
  }

  private static Optional<Path> path(Problem problem, String parameter) {
    return Optional.ofNullable(problem.params().get(parameter)).map(Path::of);
  }

  private static Points rows(RowSource source, int first, int count) {
    return Points.of(source.copy(first, count), source.dim());
  }

  /** Shuffling a file of more than one array would scatter its reads, so that keeps its order. */
  private Points shuffledRows(Points file, int first, int count) {
    if ((long) file.size() * file.dim() > Checks.MAX_ARRAY) {
      return Float32Files.onHeapIfRoomy(SourcePoints.slice(file, first, count));
    }
    int[] order = IntStream.range(0, file.size()).toArray();
    Random random = Seeds.random(seed, 0, 0);
    for (int last = order.length - 1; last > 0; last--) {
      int other = random.nextInt(last + 1);
      int row = order[other];
      order[other] = order[last];
      order[last] = row;
    }
    return SourcePoints.select(file, Arrays.copyOfRange(order, first, first + count));
  }
}
