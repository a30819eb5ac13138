/**
 * The refinement layer: searches that give float64's answers through any float32 engine. See {@code
 * docs/precision.md}.
 */
@NullMarked
package dev.nearbench.internal.refine;

import org.jspecify.annotations.NullMarked;
