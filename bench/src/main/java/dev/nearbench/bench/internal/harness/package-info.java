/** Runs a study's cells through JMH, one at a time, and saves each as it ends. */
@NullMarked
package dev.nearbench.bench.internal.harness;

import org.jspecify.annotations.NullMarked;
