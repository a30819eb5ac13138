/** Finds equal rows, so that a search can pass over those that cannot be among its neighbours. */
@NullMarked
package dev.nearbench.gpu.internal.copies;

import org.jspecify.annotations.NullMarked;
