/** What density-peaks clustering shares on every backend. */
@NullMarked
package dev.nearbench.internal.peaks;

import org.jspecify.annotations.NullMarked;
