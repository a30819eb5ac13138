/** Where the keys behind a {@code KeyArray} live. */
@NullMarked
package dev.nearbench.internal.keys;

import org.jspecify.annotations.NullMarked;
