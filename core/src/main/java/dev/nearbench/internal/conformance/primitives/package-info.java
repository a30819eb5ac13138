/** The primitives' inputs, their plain answers and their conformance cases. */
@NullMarked
package dev.nearbench.internal.conformance.primitives;

import org.jspecify.annotations.NullMarked;
