/** Radius and window queries on a device, whichever index answers them. */
@NullMarked
package dev.nearbench.gpu.internal.range;

import org.jspecify.annotations.NullMarked;
