/** The steps of k-means on a device. */
@NullMarked
package dev.nearbench.gpu.internal.kmeans;

import org.jspecify.annotations.NullMarked;
