/** What algorithms run on: compiled programs, pooled buffers and transfers. */
@NullMarked
package dev.nearbench.gpu.internal.runtime;

import org.jspecify.annotations.NullMarked;
