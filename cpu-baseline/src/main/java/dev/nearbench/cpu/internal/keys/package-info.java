/** Keys and values as the Java algorithms hold them. */
@NullMarked
package dev.nearbench.cpu.internal.keys;

import org.jspecify.annotations.NullMarked;
