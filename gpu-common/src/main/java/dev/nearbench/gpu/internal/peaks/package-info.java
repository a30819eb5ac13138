/**
 * Density-peaks clustering: three ways to run a pass over all pairs, and the steps between the
 * passes.
 */
@NullMarked
package dev.nearbench.gpu.internal.peaks;

import org.jspecify.annotations.NullMarked;
