/** What the low-dimensional methods share on every backend. */
@NullMarked
package dev.nearbench.internal.spatial;

import org.jspecify.annotations.NullMarked;
