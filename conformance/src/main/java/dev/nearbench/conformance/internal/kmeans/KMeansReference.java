package dev.nearbench.conformance.internal.kmeans;

import dev.nearbench.KMeans;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.stream.IntStream;

/** Checks of a k-means result in L2, by plain loops that sum in float64. */
public record KMeansReference(Points data) {
  /**
   * How far a centre may be from its cluster's mean, beyond its own rounding, in mean gaps to the
   * members.
   */
  private static final double TOLERANCE = 1e-4;

  /** Checks that some of the points belong to their nearest centre, at its true distance. */
  public void checkAssignment(KMeans found, int samples) {
    KnnReference reference = new KnnReference(found.centres(), data, Metric.L2);
    reference.check(found.assignment(), reference.answer(1, samples));
  }

  /**
   * Checks that one iteration took some of the centres of a result to the means of their clusters.
   */
  public void checkMove(KMeans before, Points moved, int samples) {
    int dim = data.dim();
    float[] rows = SourcePoints.arrayOf(data);
    float[] old = before.centres().toArray();
    float[] centres = moved.toArray();
    int[] labels = before.labels();
    Distances.evenlySpaced(moved.size(), samples)
        .parallel()
        .forEach(
            cluster -> {
              int[] members =
                  IntStream.range(0, labels.length).filter(id -> labels[id] == cluster).toArray();
              for (int axis = 0; axis < dim && members.length > 0; axis++) {
                double sum = 0;
                double gaps = 0;
                for (int id : members) {
                  sum += rows[id * dim + axis];
                  gaps += Math.abs((double) rows[id * dim + axis] - old[cluster * dim + axis]);
                }
                double mean = sum / members.length;
                float centre = centres[cluster * dim + axis];
                Expect.that(
                    Math.abs(centre - mean) <= TOLERANCE * gaps / members.length + Math.ulp(centre),
                    "centre " + cluster + " at " + mean + " on axis " + axis + ", not " + centre);
              }
            });
  }
}
