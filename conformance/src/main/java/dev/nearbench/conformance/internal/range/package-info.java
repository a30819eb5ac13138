/** The cases and the reference for radius and window queries. */
@NullMarked
package dev.nearbench.conformance.internal.range;

import org.jspecify.annotations.NullMarked;
