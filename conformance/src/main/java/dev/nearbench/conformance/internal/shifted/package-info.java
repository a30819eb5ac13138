/** The cases and the plain model of shifted sorting. */
@NullMarked
package dev.nearbench.conformance.internal.shifted;

import org.jspecify.annotations.NullMarked;
