/** Permutation indexing in the harness, where it is one of the kNN algorithms. */
@NullMarked
package dev.nearbench.bench.internal.permutation;

import org.jspecify.annotations.NullMarked;
