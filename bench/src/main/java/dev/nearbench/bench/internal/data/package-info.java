/** Seeded generators of points, and the readers of users' files. */
@NullMarked
package dev.nearbench.bench.internal.data;

import org.jspecify.annotations.NullMarked;
