/** Radix sort, merge sort and quicksort, in Java. */
@NullMarked
package dev.nearbench.cpu.internal.sort;

import org.jspecify.annotations.NullMarked;
