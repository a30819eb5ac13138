/** The graph index: its construction, and all of its search that is the same on every backend. */
@NullMarked
package dev.nearbench.internal.graph;

import org.jspecify.annotations.NullMarked;
