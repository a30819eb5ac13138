/** Permutation indexing on a device. */
@NullMarked
package dev.nearbench.gpu.internal.permutation;

import org.jspecify.annotations.NullMarked;
