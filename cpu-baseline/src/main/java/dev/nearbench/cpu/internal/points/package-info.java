/** Points on the heap: keeping, checking and normalising them. */
@NullMarked
package dev.nearbench.cpu.internal.points;

import org.jspecify.annotations.NullMarked;
