/** The thread pool that the Java algorithms run on. */
@NullMarked
package dev.nearbench.cpu.internal.runtime;

import org.jspecify.annotations.NullMarked;
