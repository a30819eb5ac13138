/** The cases and the reference for radius and window queries. */
@NullMarked
package dev.nearbench.internal.conformance.range;

import org.jspecify.annotations.NullMarked;
