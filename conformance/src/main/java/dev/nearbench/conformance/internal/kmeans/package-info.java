/** The cases and the reference of k-means. */
@NullMarked
package dev.nearbench.conformance.internal.kmeans;

import org.jspecify.annotations.NullMarked;
