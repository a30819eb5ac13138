/** The shape of an R-tree, the same on every backend. */
@NullMarked
package dev.nearbench.internal.rtree;

import org.jspecify.annotations.NullMarked;
