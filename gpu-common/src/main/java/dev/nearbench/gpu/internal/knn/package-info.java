/** Brute-force kNN on a device. */
@NullMarked
package dev.nearbench.gpu.internal.knn;

import org.jspecify.annotations.NullMarked;
