/** The cases and the plain model of shifted sorting. */
@NullMarked
package dev.nearbench.internal.conformance.shifted;

import org.jspecify.annotations.NullMarked;
