/** The build of the R-tree on a device. */
@NullMarked
package dev.nearbench.gpu.internal.rtree;

import org.jspecify.annotations.NullMarked;
