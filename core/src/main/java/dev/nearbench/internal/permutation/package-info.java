/**
 * What permutation indexing shares between backends: its plan, its prefixes and hybrid
 * construction.
 */
@NullMarked
package dev.nearbench.internal.permutation;

import org.jspecify.annotations.NullMarked;
