/** Quantities and names as users type them. */
@NullMarked
package dev.nearbench.bench.internal.text;

import org.jspecify.annotations.NullMarked;
