/** The points that problems stand for: generated, or drawn from a file. */
@NullMarked
package dev.nearbench.bench.internal.data;

import org.jspecify.annotations.NullMarked;
