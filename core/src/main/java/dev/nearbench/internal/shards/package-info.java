/** Spreads an index over several devices, or over time on one, and merges the answers. */
@NullMarked
package dev.nearbench.internal.shards;

import org.jspecify.annotations.NullMarked;
