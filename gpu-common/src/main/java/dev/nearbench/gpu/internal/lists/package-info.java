/** Exact search in lists of points, through a product that leaves only lower bounds. */
@NullMarked
package dev.nearbench.gpu.internal.lists;

import org.jspecify.annotations.NullMarked;
