/**
 * Density-peaks clustering: passes over all pairs by tree, tiles or matrix, and the steps between.
 */
@NullMarked
package dev.nearbench.cpu.internal.peaks;

import org.jspecify.annotations.NullMarked;
