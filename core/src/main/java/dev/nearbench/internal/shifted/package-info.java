/** The grid of shifted sorting, the same on every backend. */
@NullMarked
package dev.nearbench.internal.shifted;

import org.jspecify.annotations.NullMarked;
