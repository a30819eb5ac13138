/** The graph index on the CPU. */
@NullMarked
package dev.nearbench.cpu.internal.graph;

import org.jspecify.annotations.NullMarked;
