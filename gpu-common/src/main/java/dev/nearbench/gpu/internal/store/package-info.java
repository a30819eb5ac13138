/**
 * An index's rows, kept on the device or streamed through it, and the exact re-ranking of
 * candidates among them.
 */
@NullMarked
package dev.nearbench.gpu.internal.store;

import org.jspecify.annotations.NullMarked;
