/** The tensor-core tiles of brute-force kNN. */
@NullMarked
package dev.nearbench.cuda.internal.knn;

import org.jspecify.annotations.NullMarked;
