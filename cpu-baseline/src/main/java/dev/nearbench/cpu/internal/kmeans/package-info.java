/** The steps of k-means in Java. */
@NullMarked
package dev.nearbench.cpu.internal.kmeans;

import org.jspecify.annotations.NullMarked;
