/** Lloyd's k-means, over any backend's partitioner. */
@NullMarked
package dev.nearbench.internal.kmeans;

import org.jspecify.annotations.NullMarked;
