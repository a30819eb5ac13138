/** Steps that algorithms are built from. */
@NullMarked
package dev.nearbench.gpu.internal.primitives;

import org.jspecify.annotations.NullMarked;
