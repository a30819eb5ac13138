/** Sharing rows among several backends. */
@NullMarked
package dev.nearbench.internal.devices;

import org.jspecify.annotations.NullMarked;
