/** Where the coordinates behind {@code Points} come from. */
@NullMarked
package dev.nearbench.internal.rows;

import org.jspecify.annotations.NullMarked;
