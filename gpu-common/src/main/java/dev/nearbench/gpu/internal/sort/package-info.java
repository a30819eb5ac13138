/** Radix sort, merge sort and quicksort. */
@NullMarked
package dev.nearbench.gpu.internal.sort;

import org.jspecify.annotations.NullMarked;
