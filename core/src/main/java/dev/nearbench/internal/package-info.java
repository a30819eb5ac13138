/** Utilities that all modules share: argument checks, lifetimes, sizes and atomic files. */
@NullMarked
package dev.nearbench.internal;

import org.jspecify.annotations.NullMarked;
