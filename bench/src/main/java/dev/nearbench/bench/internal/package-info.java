/** The harness and the command line. Nothing under this package is a promise to other programs. */
@NullMarked
package dev.nearbench.bench.internal;

import org.jspecify.annotations.NullMarked;
