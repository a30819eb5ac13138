/** Reading users' files of points. */
@NullMarked
package dev.nearbench.io.internal.read;

import org.jspecify.annotations.NullMarked;
