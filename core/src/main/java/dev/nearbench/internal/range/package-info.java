/** Radius and window queries: their contracts and results, for every backend. */
@NullMarked
package dev.nearbench.internal.range;

import org.jspecify.annotations.NullMarked;
