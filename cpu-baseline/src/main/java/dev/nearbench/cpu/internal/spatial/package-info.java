/** Searches that walk a low-dimensional index, whichever it is. */
@NullMarked
package dev.nearbench.cpu.internal.spatial;

import org.jspecify.annotations.NullMarked;
