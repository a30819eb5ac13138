/**
 * The arithmetic of float64 answers from float32 engines: how points are prepared and rounded, how
 * far rounding can move a distance, and how candidates are scored again. {@code docs/precision.md}
 * explains the method.
 */
@NullMarked
package dev.nearbench.internal.float64;

import org.jspecify.annotations.NullMarked;
