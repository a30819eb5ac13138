/** Sorting, as the harness runs it. */
@NullMarked
package dev.nearbench.bench.internal.sort;

import org.jspecify.annotations.NullMarked;
