/**
 * Density-peaks clustering: three ways to sweep over all pairs, and the steps between the sweeps.
 */
@NullMarked
package dev.nearbench.gpu.internal.peaks;

import org.jspecify.annotations.NullMarked;
