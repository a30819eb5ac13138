/** The commands. */
@NullMarked
package dev.nearbench.bench.internal.cli;

import org.jspecify.annotations.NullMarked;
