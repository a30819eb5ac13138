/** Sorted runs on a device, for the search array and the search tree. */
@NullMarked
package dev.nearbench.gpu.internal.dynamic;

import org.jspecify.annotations.NullMarked;
