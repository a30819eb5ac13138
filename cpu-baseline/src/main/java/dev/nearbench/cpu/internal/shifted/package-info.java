/** Shifted sorting in Java. */
@NullMarked
package dev.nearbench.cpu.internal.shifted;

import org.jspecify.annotations.NullMarked;
