/** Conformance cases and the reference for exact kNN. */
@NullMarked
package dev.nearbench.internal.conformance.knn;

import org.jspecify.annotations.NullMarked;
