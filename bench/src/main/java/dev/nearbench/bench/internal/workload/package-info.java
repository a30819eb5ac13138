/** The harness's view of an algorithm: its parameters, its problems and one call of it. */
@NullMarked
package dev.nearbench.bench.internal.workload;

import org.jspecify.annotations.NullMarked;
