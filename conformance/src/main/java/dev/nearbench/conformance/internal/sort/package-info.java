/** Inputs for sorts, the check of their output, and their conformance cases. */
@NullMarked
package dev.nearbench.conformance.internal.sort;

import org.jspecify.annotations.NullMarked;
