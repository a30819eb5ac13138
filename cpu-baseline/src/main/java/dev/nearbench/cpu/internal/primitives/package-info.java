/** Reduce, scan, compact, Merge Path and gather, in Java. */
@NullMarked
package dev.nearbench.cpu.internal.primitives;

import org.jspecify.annotations.NullMarked;
