/** The building blocks that every backend has, opened up for checking and measuring. */
@NullMarked
package dev.nearbench.internal.primitives;

import org.jspecify.annotations.NullMarked;
