/**
 * Rounding and rescoring on a device that has float64, so that the rows cross the bus once and the
 * candidates never do.
 */
@NullMarked
package dev.nearbench.gpu.internal.float64;

import org.jspecify.annotations.NullMarked;
