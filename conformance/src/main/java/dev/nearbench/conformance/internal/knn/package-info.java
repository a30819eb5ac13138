/** Conformance cases and the reference for exact kNN. */
@NullMarked
package dev.nearbench.conformance.internal.knn;

import org.jspecify.annotations.NullMarked;
