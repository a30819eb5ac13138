/** Density-peaks clustering in the harness. */
@NullMarked
package dev.nearbench.bench.internal.peaks;

import org.jspecify.annotations.NullMarked;
