/** Quantities and names as users type them. */
@NullMarked
package dev.nearbench.internal.text;

import org.jspecify.annotations.NullMarked;
