/** Keys and values in device memory. */
@NullMarked
package dev.nearbench.gpu.internal.keys;

import org.jspecify.annotations.NullMarked;
