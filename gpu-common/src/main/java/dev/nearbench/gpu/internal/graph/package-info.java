/** The graph index on a device. */
@NullMarked
package dev.nearbench.gpu.internal.graph;

import org.jspecify.annotations.NullMarked;
