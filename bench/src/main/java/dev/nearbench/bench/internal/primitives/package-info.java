/** The backends' building blocks, as the harness runs them. */
@NullMarked
package dev.nearbench.bench.internal.primitives;

import org.jspecify.annotations.NullMarked;
