/** Permutation indexing in Java. */
@NullMarked
package dev.nearbench.cpu.internal.permutation;

import org.jspecify.annotations.NullMarked;
