import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Exact kNN that sorts the points along one axis and searches outwards from each query. */
public final class SortedAxis implements KnnPlugin {
  @Override
  public String name() {
    return "sorted-axis";
  }

  @Override
  public boolean exact() {
    return true;
  }

  @Override
  public Map<String, String> parameters() {
    return Map.of("axis", "0");
  }

  @Override
  public Index build(Backend backend, Points data, Metric metric, Map<String, String> parameters) {
    int dim = data.dim();
    int axis = Integer.parseInt(parameters.getOrDefault("axis", "0"));
    if (!metric.equals(Metric.L2) || axis >= dim) {
      throw new UnsupportedOperationException("sorted-axis takes l2, and an axis of the data");
    }
    float[] rows = data.toArray();
    int[] ids =
        IntStream.range(0, data.size()).boxed().sorted(Comparator.comparingDouble(id -> rows[id * dim + axis])).mapToInt(Integer::intValue).toArray();
    double[] places = Arrays.stream(ids).mapToDouble(id -> rows[id * dim + axis]).toArray();
    return new Sorted(rows, dim, axis, ids, places);
  }

  private record Found(int id, double squared) {}

  private record Sorted(float[] rows, int dim, int axis, int[] ids, double[] places) implements Index {
    @Override
    public int[] search(Points queries, int k) {
      float[] all = queries.toArray();
      return IntStream.range(0, queries.size()).flatMap(query -> nearest(Arrays.copyOfRange(all, query * dim, (query + 1) * dim), k)).toArray();
    }

    private IntStream nearest(float[] query, int k) {
      PriorityQueue<Found> best = new PriorityQueue<>(Comparator.comparingDouble(Found::squared).reversed());
      int found = Arrays.binarySearch(places, query[axis]);
      int right = found < 0 ? -found - 1 : found;
      int left = right - 1;
      while (left >= 0 || right < ids.length) {
        boolean leftwards = right == ids.length || (left >= 0 && query[axis] - places[left] < places[right] - query[axis]);
        int place = leftwards ? left-- : right++;
        // The gap along one axis bounds the distance of this point and of all that are left.
        if (best.size() == k && Math.pow(places[place] - query[axis], 2) >= best.element().squared()) {
          break;
        }
        best.add(new Found(ids[place], squared(query, ids[place])));
        if (best.size() > k) {
          best.remove();
        }
      }
      return best.stream().mapToInt(Found::id);
    }

    private double squared(float[] query, int id) {
      double sum = 0;
      for (int j = 0; j < dim; j++) {
        sum += Math.pow((double) query[j] - rows[id * dim + j], 2);
      }
      return sum;
    }
  }
}
