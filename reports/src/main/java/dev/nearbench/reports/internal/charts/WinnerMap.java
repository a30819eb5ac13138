package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Winners;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The fastest method at each n and dimension, where a run has swept both. */
public record WinnerMap(Run run, Span span, Map<String, String> fixed, List<CellResult> results)
    implements Figure {
  /** Returns the maps of every grid in some runs. */
  public static List<Figure> findIn(List<Run> runs) {
    List<Figure> maps = new ArrayList<>();
    for (Run run : runs) {
      Map<Map.Entry<String, Map<String, String>>, List<CellResult>> grids = new LinkedHashMap<>();
      for (CellResult result : run.results()) {
        Map<String, String> fixed = result.cell().problem().settings();
        fixed.keySet().removeAll(Set.of("n", "dim"));
        grids
            .computeIfAbsent(
                Map.entry(result.cell().label() + " " + result.cell().problem().kind(), fixed),
                key -> new ArrayList<>())
            .add(result);
      }
      grids.forEach(
          (key, results) ->
              Winners.spans(results.stream()).stream()
                  .map(span -> new WinnerMap(run, span, key.getValue(), results))
                  .filter(WinnerMap::isGrid)
                  .forEach(maps::add));
    }
    return maps;
  }

  private boolean isGrid() {
    return values(Problem::n).size() > 1
        && values(Problem::dim).size() > 1
        && results.stream()
                .filter(result -> result.status() == Status.OK)
                .map(result -> result.cell().method())
                .distinct()
                .count()
            > 1;
  }

  @Override
  public String title() {
    return "Fastest method: " + span;
  }

  @Override
  public Table numbers() {
    return new Table(
        List.of("n", "dim", "method", "ms", "standing", "recall"),
        winners()
            .map(
                best ->
                    List.of(
                        Integer.toString(best.cell().problem().n()),
                        Integer.toString(best.cell().problem().dim()),
                        run.name(best.cell().method()),
                        Formats.decimal(Winners.ms(best, span)),
                        standing(best),
                        Formats.recall(best)))
            .toList());
  }

  @Override
  public String subtitle() {
    return SweepPlots.subtitle(
        fixed, results.stream().map(result -> new SweepResults.Entry(run, result)).toList());
  }

  @Override
  public Drawing drawing() {
    List<Integer> sizes = values(Problem::n);
    List<Integer> dims = values(Problem::dim);
    return new LabelledGrid(
            sizes.stream().map(n -> "n = " + Formats.compact(n)).toList(),
            dims.stream().map(dim -> "dim = " + dim).toList(),
            (x, y) ->
                winner(sizes.get(x), dims.get(y)).map(this::tile).orElse(LabelledGrid.Tile.EMPTY))
        .drawing();
  }

  /** The hue is the backend's, and the depth of colour tells its algorithms apart. */
  private LabelledGrid.Tile tile(CellResult winner) {
    List<String> algorithms =
        winners().map(result -> result.cell().method().algorithm()).distinct().toList();
    Method method = winner.cell().method();
    int depth =
        50 + 100 * algorithms.indexOf(method.algorithm()) / Math.max(1, algorithms.size() - 1);
    return new LabelledGrid.Tile(Theme.faded(Theme.colour(method.backend()), depth), lines(winner));
  }

  private List<String> lines(CellResult result) {
    Method method = result.cell().method();
    return List.of(
        method.algorithm(),
        run.name(method).substring(method.algorithm().length() + 1),
        Formats.median(result.time(span), "")
            + " ms"
            + (result.approximate() ? ", recall " + Formats.recall(result) : "")
            + (standing(result).equals("fastest") ? "" : " (" + standing(result) + ")"));
  }

  private String standing(CellResult winner) {
    Problem problem = winner.cell().problem();
    return Winners.standing(competitors(problem.n(), problem.dim()), span);
  }

  private Stream<CellResult> winners() {
    return values(Problem::n).stream()
        .flatMap(n -> values(Problem::dim).stream().flatMap(dim -> winner(n, dim).stream()));
  }

  private Optional<CellResult> winner(int n, int dim) {
    return Winners.among(competitors(n, dim).stream(), span);
  }

  private List<CellResult> competitors(int n, int dim) {
    return results.stream()
        .filter(result -> result.cell().problem().n() == n && result.cell().problem().dim() == dim)
        .toList();
  }

  private List<Integer> values(Function<Problem, Integer> size) {
    return results.stream()
        .map(result -> size.apply(result.cell().problem()))
        .distinct()
        .sorted()
        .toList();
  }
}
