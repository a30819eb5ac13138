/** The Java backends: one body of code, run on one thread or on a pool. */
@NullMarked
package dev.nearbench.cpu.internal;

import org.jspecify.annotations.NullMarked;
