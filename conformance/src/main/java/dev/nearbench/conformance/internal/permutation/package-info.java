/** The cases for permutation indexing, and its plain model. */
@NullMarked
package dev.nearbench.conformance.internal.permutation;

import org.jspecify.annotations.NullMarked;
