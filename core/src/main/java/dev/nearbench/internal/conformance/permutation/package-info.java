/** The cases for permutation indexing, and its plain model. */
@NullMarked
package dev.nearbench.internal.conformance.permutation;

import org.jspecify.annotations.NullMarked;
