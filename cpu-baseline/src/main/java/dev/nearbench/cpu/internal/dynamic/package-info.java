/** Sorted runs in Java arrays, for the search array and the search tree. */
@NullMarked
package dev.nearbench.cpu.internal.dynamic;

import org.jspecify.annotations.NullMarked;
