/** The description of the k-d tree. */
@NullMarked
package dev.nearbench.internal.kdtree;

import org.jspecify.annotations.NullMarked;
