package dev.nearbench.spark.internal.peaks;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One row of the decision graph.
 *
 * @param denser the id of the nearest denser point, which the densest lacks
 */
public record GraphPoint(long id, float rho, float delta, @Nullable Long denser)
    implements Serializable {}
