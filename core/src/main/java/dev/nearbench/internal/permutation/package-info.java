/**
 * What permutation indexing shares between backends: its plan, hybrid construction and the index
 * file.
 */
@NullMarked
package dev.nearbench.internal.permutation;

import org.jspecify.annotations.NullMarked;
