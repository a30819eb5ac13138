package dev.nearbench.internal.shifted;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Approximate search along shifted Morton orders. See {@code docs/shifted-sort.md}. */
public final class ShiftedSortType implements IndexType {
  public static final ShiftedSortType INSTANCE = new ShiftedSortType();

  private static final Parameter SHIFTS =
      Parameter.count(
          "shifts",
          Parameter.Role.METHOD,
          Shifts.DEFAULT_ROUNDS,
          "the Morton orders that are searched",
          Shifts::checkRounds);

  private ShiftedSortType() {}

  public static IndexRecipe recipe(int shifts) {
    return new IndexRecipe(INSTANCE.name(), Map.of(SHIFTS.name(), Integer.toString(shifts)));
  }

  @Override
  public String name() {
    return "shifted-sort";
  }

  @Override
  public String summary() {
    return "kNN along shifted Morton orders";
  }

  @Override
  public boolean exact() {
    return false;
  }

  @Override
  public boolean marksPhases() {
    return false;
  }

  @Override
  public Dimensions dimensions() {
    return new Dimensions(2, 8);
  }

  @Override
  public List<Parameter> buildParameters() {
    return List.of(SHIFTS);
  }

  @Override
  public KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.shiftedSort(data, metric, SHIFTS.countIn(params));
  }

  @Override
  public Optional<String> accuracyNote(KnnIndex index, int k) {
    return Optional.of("more shifts find more of the true neighbours");
  }
}
