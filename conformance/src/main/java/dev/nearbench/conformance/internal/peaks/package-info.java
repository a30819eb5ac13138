/** The cases for density-peaks clustering, and its reference. */
@NullMarked
package dev.nearbench.conformance.internal.peaks;

import org.jspecify.annotations.NullMarked;
