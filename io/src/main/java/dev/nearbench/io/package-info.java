/** Reads points from files and writes results to them, as the commands do. */
@NullMarked
package dev.nearbench.io;

import org.jspecify.annotations.NullMarked;
