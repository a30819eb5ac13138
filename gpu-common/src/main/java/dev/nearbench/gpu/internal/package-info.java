/**
 * The backend that CUDA and OpenCL share, over a {@link dev.nearbench.gpu.internal.device.Device}.
 */
@NullMarked
package dev.nearbench.gpu.internal;

import org.jspecify.annotations.NullMarked;
