/** Points on a device: getting them there, checking and normalising them. */
@NullMarked
package dev.nearbench.gpu.internal.points;

import org.jspecify.annotations.NullMarked;
