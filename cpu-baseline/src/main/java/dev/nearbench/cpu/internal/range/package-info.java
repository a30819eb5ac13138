/** Radius and window queries in Java, whichever index answers them. */
@NullMarked
package dev.nearbench.cpu.internal.range;

import org.jspecify.annotations.NullMarked;
