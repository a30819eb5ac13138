/** The builds of the k-d trees on a device. */
@NullMarked
package dev.nearbench.gpu.internal.kdtree;

import org.jspecify.annotations.NullMarked;
