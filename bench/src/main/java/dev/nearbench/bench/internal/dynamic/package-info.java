/** The search array and the search tree, as the harness runs them. */
@NullMarked
package dev.nearbench.bench.internal.dynamic;

import org.jspecify.annotations.NullMarked;
