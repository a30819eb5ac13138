package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.JTSVersion;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;

/** The R-tree that most Java programs use. */
final class JtsTree implements JavaLibrary {
  private static final ItemDistance DISTANCE =
      (one, other) -> ((Envelope) one.getBounds()).distance((Envelope) other.getBounds());

  @Override
  public RunInfo.Library version() {
    return new RunInfo.Library("JTS " + JTSVersion.CURRENT_VERSION, false);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return problem.dim() == 2 ? Optional.empty() : Optional.of("JTS takes 2 dimensions");
  }

  @Override
  public KnnPlugin.Index build(
      Backend backend, Points data, Metric metric, Map<String, String> parameters) {
    STRtree tree = new STRtree();
    for (int id = 0; id < data.size(); id++) {
      tree.insert(envelope(data, id), id);
    }
    tree.build();
    return (queries, k) ->
        IntStream.range(0, queries.size())
            .flatMap(
                query ->
                    Stream.of(tree.nearestNeighbour(envelope(queries, query), -1, DISTANCE, k))
                        .mapToInt(Integer.class::cast))
            .toArray();
  }

  private static Envelope envelope(Points points, int id) {
    float[] rows = SourcePoints.arrayOf(points);
    return new Envelope(rows[2 * id], rows[2 * id], rows[2 * id + 1], rows[2 * id + 1]);
  }
}
