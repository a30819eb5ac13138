/** The cases of the graph index. */
@NullMarked
package dev.nearbench.conformance.internal.graph;

import org.jspecify.annotations.NullMarked;
