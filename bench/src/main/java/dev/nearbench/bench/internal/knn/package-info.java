/** k-nearest-neighbour search, as the harness and the command line run it. */
@NullMarked
package dev.nearbench.bench.internal.knn;

import org.jspecify.annotations.NullMarked;
