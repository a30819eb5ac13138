/** The k-d trees in Java. */
@NullMarked
package dev.nearbench.cpu.internal.kdtree;

import org.jspecify.annotations.NullMarked;
