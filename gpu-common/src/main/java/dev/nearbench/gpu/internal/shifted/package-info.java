/** Shifted sorting on a device. */
@NullMarked
package dev.nearbench.gpu.internal.shifted;

import org.jspecify.annotations.NullMarked;
