/** The cases for density-peaks clustering, and its reference. */
@NullMarked
package dev.nearbench.internal.conformance.peaks;

import org.jspecify.annotations.NullMarked;
