/** Reading users' files of points. */
@NullMarked
package dev.nearbench.bench.internal.input;

import org.jspecify.annotations.NullMarked;
