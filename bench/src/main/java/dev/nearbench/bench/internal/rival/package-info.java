/**
 * Methods that are not ours: users' plugins, JTS, and libraries that are reached through scripts.
 */
@NullMarked
package dev.nearbench.bench.internal.rival;

import org.jspecify.annotations.NullMarked;
