package dev.nearbench.spark.internal.blocks;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points whose rows have been checked, stored until they are divided into blocks. */
public final class Input implements AutoCloseable {
  /** Rounding beyond this share of the extent is worth a word. */
  private static final double COARSE = 1e-6;

  private final String name;
  private final Space space;
  private final Spread<Batch> batches;
  private final Survey survey;

  /**
   * Reads every row.
   *
   * @param name what messages call the points
   * @throws IllegalArgumentException naming the id of a bad row
   */
  public Input(String name, Space space, Spread<Batch> read) {
    this.name = name;
    this.space = space;
    batches = read.kept();
    survey = batches.flatMap(batch -> Stream.of(batch.survey)).fold(Survey.NOTHING, Survey::with);
    if (!survey.fault().isEmpty()) {
      batches.release();
      throw new IllegalArgumentException(name + ": " + survey.fault());
    }
  }

  public Space space() {
    return space;
  }

  public long size() {
    return survey.size();
  }

  public int dim() {
    return survey.dim();
  }

  /** Returns a warning if float32 is too coarse for these coordinates. */
  public Optional<String> caution() {
    double extent = size() == 0 ? 0 : survey.box().side(survey.box().widestAxis());
    return size() > 1 && survey.rounding() > COARSE * extent
        ? Optional.of(
            String.format(
                Locale.ROOT,
                "%s: float32 moves coordinates by up to %.3g, in an extent of %.3g; subtract an origin near the points",
                name,
                survey.rounding(),
                extent))
        : Optional.empty();
  }

  /**
   * Returns stored blocks.
   *
   * @param resultBytes what will be kept for each row, beyond a few numbers
   * @param leastRows fewer rows are not worth a block of their own
   * @throws IllegalArgumentException if two rows have one id
   */
  public Blocks divide(Grain grain, long resultBytes, long leastRows) {
    int dim = dim();
    int count = grain.count(size(), Rows.bytes(dim) + resultBytes, leastRows);
    Spread<Integer> numbers = batches.numbers(count);
    refuseRepeatedIds(numbers, count);
    double share = (double) Splitter.sampleSize(count, dim) / size();
    Splitter splitter =
        new Splitter(
            Rows.joined(
                batches.flatMap(batch -> Stream.of(batch.rows.sample(share))).collect(), dim),
            count);
    Spread<Block> blocks =
        numbers
            .receive(
                batches.flatMap(
                    batch ->
                        sent(
                            batch.rows,
                            row -> splitter.blockOf(batch.rows, row),
                            batch.rows::pick)),
                (place, number, mail) ->
                    Stream.of(
                        new Block(
                            number, Rows.joined(mail.map(Parcel::load).toList(), dim).byId())))
            .kept();
    List<Box> boxes = blocks.flatMap(block -> Stream.of(Box.around(block.rows()))).collect();
    return new Blocks(blocks, new Atlas(space, boxes), size(), dim);
  }

  @Override
  public void close() {
    batches.release();
  }

  private void refuseRepeatedIds(Spread<Integer> numbers, int count) {
    Spread<Parcel<long[]>> ids =
        batches.flatMap(
            batch ->
                sent(
                    batch.rows,
                    row -> (int) (Rows.lot(batch.rows.ids()[row]) * count),
                    rows -> Picks.of(batch.rows.ids(), rows)));
    List<Long> repeated =
        numbers
            .receive(
                ids,
                (place, number, mail) ->
                    repeats(
                            mail.flatMapToLong(parcel -> Arrays.stream(parcel.load()))
                                .sorted()
                                .toArray())
                        .limit(1))
            .collect();
    if (!repeated.isEmpty()) {
      throw new IllegalArgumentException(
          name
              + ": more than one row has id "
              + Collections.min(repeated)
              + "; ids must be distinct");
    }
  }

  private static Stream<Long> repeats(long[] sorted) {
    return IntStream.range(1, sorted.length)
        .filter(i -> sorted[i] == sorted[i - 1])
        .mapToObj(i -> sorted[i]);
  }

  /** Returns parcels that await no answer. */
  private static <L> Stream<Parcel<L>> sent(
      Rows rows, IntUnaryOperator target, Function<int[], L> pack) {
    return Route.toTargets(rows.size(), target)
        .map(
            route -> new Parcel<>(Route.NOWHERE, route.to(), new int[0], pack.apply(route.rows())));
  }
}
