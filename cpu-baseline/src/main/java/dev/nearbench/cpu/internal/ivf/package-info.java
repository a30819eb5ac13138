/** The inverted file in Java. */
@NullMarked
package dev.nearbench.cpu.internal.ivf;

import org.jspecify.annotations.NullMarked;
