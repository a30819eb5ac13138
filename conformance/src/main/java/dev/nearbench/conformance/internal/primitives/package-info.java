/** The primitives' inputs, their plain answers and their conformance cases. */
@NullMarked
package dev.nearbench.conformance.internal.primitives;

import org.jspecify.annotations.NullMarked;
