/** The inverted file on a device. */
@NullMarked
package dev.nearbench.gpu.internal.ivf;

import org.jspecify.annotations.NullMarked;
