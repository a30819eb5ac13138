/** Checking and normalising points on the heap. */
@NullMarked
package dev.nearbench.cpu.internal.points;

import org.jspecify.annotations.NullMarked;
