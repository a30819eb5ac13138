/** The R-tree in Java. */
@NullMarked
package dev.nearbench.cpu.internal.rtree;

import org.jspecify.annotations.NullMarked;
