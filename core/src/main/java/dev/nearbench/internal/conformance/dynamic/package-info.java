/** The conformance cases of the search array and the search tree. */
@NullMarked
package dev.nearbench.internal.conformance.dynamic;

import org.jspecify.annotations.NullMarked;
