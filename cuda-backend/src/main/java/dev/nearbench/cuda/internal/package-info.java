/** The CUDA device, on JCuda's driver API and NVRTC. */
@NullMarked
package dev.nearbench.cuda.internal;

import org.jspecify.annotations.NullMarked;
