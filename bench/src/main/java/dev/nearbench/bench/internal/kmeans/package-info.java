/** k-means in the harness. */
@NullMarked
package dev.nearbench.bench.internal.kmeans;

import org.jspecify.annotations.NullMarked;
