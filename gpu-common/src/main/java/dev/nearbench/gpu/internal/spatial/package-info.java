/**
 * What the low-dimensional indexes share on a device: their rows, their orders, and the searches
 * that walk them.
 */
@NullMarked
package dev.nearbench.gpu.internal.spatial;

import org.jspecify.annotations.NullMarked;
