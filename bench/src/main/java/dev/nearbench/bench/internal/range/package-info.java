/** Radius and window queries in the harness. */
@NullMarked
package dev.nearbench.bench.internal.range;

import org.jspecify.annotations.NullMarked;
