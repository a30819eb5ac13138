package dev.nearbench.reports.internal.model;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The results along one swept setting, which become one section of a report. Within each method,
 * they differ in that setting only. Each of its values is a <em>tick</em>.
 *
 * @param label the study's name for the case, or empty
 * @param axis the name of the swept setting
 * @param fixed the problem's other settings
 */
public record SweepResults(
    String label, String axis, Map<String, String> fixed, List<Entry> entries) {

  /** A result and the run that it is from. */
  public record Entry(Run run, CellResult result) {
    public Cell cell() {
      return result.cell();
    }
  }

  private record Key(String label, String kind, String axis, Map<String, String> fixed) {}

  /**
   * Finds every setting that was swept. Problems in no sweep get one with a single tick. Those of a
   * {@link Tradeoff#isRecallStudy} appear only in sweeps of the problem.
   */
  public static List<SweepResults> findIn(List<Run> runs) {
    Map<Key, List<Entry>> groups = new LinkedHashMap<>();
    Set<Cell> inRecallStudies =
        Tradeoff.findIn(runs).stream()
            .filter(Tradeoff::isRecallStudy)
            .flatMap(tradeoff -> tradeoff.entries().stream().map(Entry::cell))
            .collect(toSet());
    for (Run run : runs) {
      Set<List<String>> counted = countedSettings(run);
      for (CellResult result : run.results()) {
        Cell cell = result.cell();
        cell.settings()
            .forEach(
                (axis, value) -> {
                  // A method's named choices are told apart as lines, not along an axis.
                  if (cell.problem().settings().containsKey(axis)
                      || (counted.contains(List.of(cell.label(), axis))
                          && !inRecallStudies.contains(cell))) {
                    Map<String, String> fixed = cell.problem().settings();
                    fixed.remove(axis);
                    groups
                        .computeIfAbsent(
                            new Key(cell.label(), cell.problem().kind(), axis, fixed),
                            key -> new ArrayList<>())
                        .add(new Entry(run, result));
                  }
                });
      }
    }
    List<SweepResults> all = new ArrayList<>();
    groups.forEach(
        (key, entries) ->
            all.add(
                new SweepResults(key.label(), key.axis(), key.fixed(), withFewTargets(entries))));
    Set<Cell> swept =
        all.stream()
            .filter(SweepResults::varies)
            .flatMap(sweep -> sweep.entries().stream())
            .map(Entry::cell)
            .collect(toSet());
    return all.stream()
        .filter(
            sweep ->
                sweep.varies()
                    || (sweep.axis().equals("n")
                        && sweep.entries().stream()
                            .anyMatch(
                                entry ->
                                    !swept.contains(entry.cell())
                                        && !inRecallStudies.contains(entry.cell()))))
        .toList();
  }

  /**
   * Leaves out each sweep of the problem whose cells are all in longer ones. A grid is then shown
   * along its longest side alone, and along n if that is as long as any.
   */
  public static List<SweepResults> withoutRepeats(List<SweepResults> sweeps) {
    Set<Cell> shown = new HashSet<>();
    Set<SweepResults> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SweepResults sweep :
        sweeps.stream()
            .filter(each -> !each.variesMethod())
            .sorted(
                Comparator.<SweepResults>comparingInt(each -> -each.ticks().size())
                    .thenComparing(each -> !each.axis().equals("n")))
            .toList()) {
      if (shown.addAll(sweep.entries().stream().map(Entry::cell).toList())) {
        kept.add(sweep);
      }
    }
    return sweeps.stream().filter(sweep -> sweep.variesMethod() || kept.contains(sweep)).toList();
  }

  /** A line for each point of each curve could not be read, so many recalls give way to one. */
  private static List<Entry> withFewTargets(List<Entry> entries) {
    List<String> targets =
        entries.stream()
            .flatMap(entry -> entry.cell().method().targetRecall().stream())
            .distinct()
            .toList();
    if (targets.size() <= 3) {
      return entries;
    }
    String kept =
        Collections.min(
            targets, comparingDouble(target -> Math.abs(Double.parseDouble(target) - 0.95)));
    return entries.stream()
        .filter(entry -> entry.cell().method().targetRecall().orElse(kept).equals(kept))
        .toList();
  }

  /** Returns each (case, setting) that has a numeric value, even if it also has "auto". */
  private static Set<List<String>> countedSettings(Run run) {
    return run.results().stream()
        .map(CellResult::cell)
        .flatMap(
            cell ->
                cell.settings().entrySet().stream()
                    .filter(setting -> isCount(setting.getValue()))
                    .map(setting -> List.of(cell.label(), setting.getKey())))
        .collect(toSet());
  }

  /** Returns whether the setting that varies is a method's, so that the problem stays the same. */
  public boolean variesMethod() {
    return !entries.get(0).cell().problem().settings().containsKey(axis);
  }

  /** Returns whether a setting is a number that a logarithmic axis can hold. */
  public static boolean isCount(String value) {
    return value.matches("\\d+(\\.\\d+)?") && Double.parseDouble(value) > 0;
  }

  /** Returns whether every swept value is such a number. */
  public boolean numeric() {
    return ticks().stream().allMatch(SweepResults::isCount);
  }

  /** Returns whether the setting trades an approximate method's recall for time. */
  public boolean tradesRecall() {
    return variesMethod()
        && entries.stream()
                .map(Entry::result)
                .filter(CellResult::approximate)
                .map(CellResult::recall)
                .distinct()
                .count()
            > 1;
  }

  public List<Run> runs() {
    Map<String, Run> runs = new LinkedHashMap<>();
    entries.forEach(entry -> runs.put(entry.run().name(), entry.run()));
    return List.copyOf(runs.values());
  }

  public String lastTick() {
    List<String> ticks = ticks();
    return ticks.get(ticks.size() - 1);
  }

  private boolean varies() {
    return ticks().size() > 1
        && entries.stream()
            .collect(
                groupingBy(
                    entry -> List.of(entry.run().name(), entry.cell().method().backend()),
                    Collectors.mapping(this::tick, toSet())))
            .values()
            .stream()
            .anyMatch(ticks -> ticks.size() > 1);
  }

  /** Returns the swept values: numbers ascending, names as they came. */
  public List<String> ticks() {
    List<String> ticks = entries.stream().map(this::tick).distinct().toList();
    return ticks.stream().allMatch(SweepResults::isCount)
        ? ticks.stream().sorted(comparingDouble(Double::parseDouble)).toList()
        : ticks;
  }

  public String tick(Entry entry) {
    return requireNonNull(entry.cell().settings().get(axis));
  }

  /** Returns the spans to chart: the featured and headline ones, then the end-to-end total. */
  public List<Span> spans() {
    List<Span> spans =
        entries.stream()
            .map(Entry::result)
            .flatMap(
                result ->
                    Stream.concat(result.featuredSpans().stream(), result.headlineSpans().stream()))
            .distinct()
            .toList();
    return spans.isEmpty() ? spans : Stream.concat(spans.stream(), Stream.of(Span.WHOLE)).toList();
  }
}
