package dev.nearbench.cpu.internal.shifted;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.Morton;
import dev.nearbench.cpu.internal.spatial.QueryBox;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.cpu.internal.spatial.Walk;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.shifted.Shifts;
import java.util.ArrayList;
import java.util.List;

/**
 * Shifted sorting: the points in the Morton order of each round. In every round, a query's
 * candidates are the k points on each side of its own code.
 */
public final class ShiftedOrders implements Walk.Index {
  private final Shifts shifts;
  private final Morton grid;
  private final List<Round> rounds = new ArrayList<>();

  /** For each point, its place in every round. */
  private final int[] places;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Round(long[] codes, ColumnarRows rows) {}

  public ShiftedOrders(Workers workers, float[] points, Shifts shifts) {
    this.shifts = shifts;
    int dim = shifts.dim();
    int count = points.length / dim;
    places = new int[shifts.rows(count)];
    float[] bounds = Morton.bounds(workers, points, dim);
    grid = new Morton(dim, bounds, shifts.scale(bounds), shifts.top());
    while (rounds.size() < shifts.rounds()) {
      int round = rounds.size();
      int[] order = RowOrder.identity(workers, count);
      int shift = round * shifts.step();
      long[] codes = RowOrder.byLongs(workers, order, row -> grid.code(points, row * dim, shift));
      rounds.add(new Round(codes, ColumnarRows.gather(workers, points, dim, dim, order)));
      workers.forRanges(
          count,
          1,
          (first, end) -> {
            for (int place = first; place < end; place++) {
              places[order[place] * shifts.rounds() + round] = place;
            }
          });
    }
  }

  @Override
  public ColumnarRows rows() {
    return rounds.get(0).rows();
  }

  @Override
  public Walk walk(QueryBox query) {
    return new RoundWalk(query);
  }

  private final class RoundWalk extends Walk {
    private final int[] queryPlaces = new int[shifts.rounds()];
    private int round;
    private int k;

    RoundWalk(QueryBox query) {
      super(query, rows());
    }

    @Override
    protected void setK(int k) {
      this.k = k;
    }

    @Override
    protected void start() {
      round = -1;
    }

    @Override
    protected boolean next(long limit) {
      if (++round == queryPlaces.length) {
        return false;
      }
      long[] codes = rounds.get(round).codes();
      long code = grid.code(query.point(), 0, round * shifts.step());
      int before = 0;
      for (int left = codes.length; left > 1; left -= left / 2) {
        before += (left / 2) & -Entries.less(codes[before + left / 2 - 1], code);
      }
      before += Entries.less(codes[before], code);
      queryPlaces[round] = before;
      rows = rounds.get(round).rows();
      first = Math.max(0, before - k);
      end = before + Math.min(k, codes.length - before);
      return true;
    }

    @Override
    protected boolean isNew(int id) {
      for (int earlier = 0; earlier < round; earlier++) {
        int offset = places[id * queryPlaces.length + earlier] - queryPlaces[earlier];
        if (offset >= -k && offset < k) {
          return false;
        }
      }
      return true;
    }
  }
}
