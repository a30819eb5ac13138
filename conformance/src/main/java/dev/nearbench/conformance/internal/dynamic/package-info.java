/** The conformance cases of the search array and the search tree. */
@NullMarked
package dev.nearbench.conformance.internal.dynamic;

import org.jspecify.annotations.NullMarked;
