/** What a driver must provide. */
@NullMarked
package dev.nearbench.gpu.internal.device;

import org.jspecify.annotations.NullMarked;
